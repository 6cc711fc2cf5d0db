camscope_test(melee_math)
