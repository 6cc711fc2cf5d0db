camscope_test(panels LIBRARIES camscope::widgets LAUNCHER ${CMAKE_COMMAND} -E env QT_QPA_PLATFORM=offscreen)
