camscope_layer(math
    melee_math.cpp
)
