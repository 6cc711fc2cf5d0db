camscope_layer(model)
target_link_libraries(camscope_model PUBLIC camscope::base camscope::math PRIVATE fmt::fmt)
