camscope_layer(analysis
    check.cpp
    events.cpp
    evidence.cpp
    expression.cpp
    pops.cpp
    quantities.cpp
    replay_score.cpp
    search.cpp
    series.cpp
)
target_link_libraries(camscope_analysis PUBLIC camscope::formats PRIVATE fmt::fmt)
