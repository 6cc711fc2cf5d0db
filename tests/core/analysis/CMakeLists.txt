camscope_test(check)
camscope_test(events)
camscope_test(compare)
