target_sources(camscope_rigs PRIVATE
    orientation.cpp
    rig.cpp
)
