camscope_layer(rigs)
target_link_libraries(camscope_rigs PUBLIC camscope::model PRIVATE fmt::fmt)
