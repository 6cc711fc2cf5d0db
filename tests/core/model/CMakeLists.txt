camscope_test(edit)
camscope_test(field)
camscope_test(run)
camscope_test(solids)
