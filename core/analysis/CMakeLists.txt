camscope_layer(analysis
    check.cpp
    evidence.cpp
    replay_score.cpp
)
target_link_libraries(camscope_analysis PUBLIC camscope::formats PRIVATE fmt::fmt)
