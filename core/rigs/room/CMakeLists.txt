target_sources(camscope_rigs PRIVATE
    box_world.cpp
    buttons.cpp
    drawing.cpp
    driving.cpp
    explanation.cpp
    fields.cpp
    follow.cpp
    height.cpp
    lens.cpp
    look_at.cpp
    placement.cpp
    rig.cpp
    room_switch.cpp
    step.cpp
    view.cpp
    walls.cpp
)
