camscope_layer(formats)
target_link_libraries(camscope_formats
    PUBLIC camscope::console camscope::rigs
    PRIVATE camscope::resources fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
        $<BUILD_INTERFACE:Eigen3::Eigen> TinyGLTF::TinyGLTF tinyobjloader::tinyobjloader_double ZLIB::ZLIB
        $<IF:$<TARGET_EXISTS:zstd::libzstd_shared>,zstd::libzstd_shared,zstd::libzstd_static>
)
target_compile_definitions(camscope_formats PRIVATE TINYOBJLOADER_USE_DOUBLE)
