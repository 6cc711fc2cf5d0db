camscope_test(melee_math)
camscope_test(ps1_math)
camscope_test(ps2_math)
camscope_test(ps2_primitives)
