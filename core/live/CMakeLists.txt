camscope_layer(live)
target_link_libraries(camscope_live PUBLIC camscope::emulator PRIVATE fmt::fmt Threads::Threads)
