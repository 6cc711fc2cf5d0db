camscope_test(match_rules)
camscope_test(match_vectors)
