camscope_layer(analysis)
target_link_libraries(camscope_analysis
    PUBLIC camscope::formats
    PRIVATE $<BUILD_INTERFACE:Eigen3::Eigen> fmt::fmt Threads::Threads $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
)
