camscope_test(files)
camscope_test(log)
camscope_test(slippi)
camscope_test(trace)
