target_sources(camscope_rigs PRIVATE
    drawing.cpp
    driving.cpp
    events.cpp
    explanation.cpp
    fields.cpp
    framing.cpp
    rig.cpp
    step.cpp
    subjects.cpp
    targets.cpp
    view.cpp
    zoom.cpp
)
