camscope_test(check)
