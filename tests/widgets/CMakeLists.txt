set(offscreen ${CMAKE_COMMAND} -E env QT_QPA_PLATFORM=offscreen)
camscope_test(mapping_dialog LIBRARIES camscope::widgets LAUNCHER ${offscreen})
camscope_test(panels LIBRARIES camscope::widgets LAUNCHER ${offscreen})
