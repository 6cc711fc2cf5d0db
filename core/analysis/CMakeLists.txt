camscope_layer(analysis
    align.cpp
    check.cpp
    compare.cpp
    events.cpp
    evidence.cpp
    expression.cpp
    given_values.cpp
    pops.cpp
    quantities.cpp
    replay_score.cpp
    search.cpp
    series.cpp
    sides.cpp
    strictness.cpp
)
target_link_libraries(camscope_analysis PUBLIC camscope::formats PRIVATE fmt::fmt)
