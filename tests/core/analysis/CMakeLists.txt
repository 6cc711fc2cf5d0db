camscope_test(check)
camscope_test(events)
