camscope_test(check)
camscope_test(compare)
camscope_test(events)
