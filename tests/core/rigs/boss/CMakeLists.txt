camscope_test(boss_demo)
camscope_test(boss_driving)
camscope_test(boss_rules)
camscope_test(boss_vectors)
