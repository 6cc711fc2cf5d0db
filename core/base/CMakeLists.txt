camscope_layer(base)
target_link_libraries(camscope_base PRIVATE fmt::fmt Iconv::Iconv LibArchive::LibArchive Threads::Threads)
