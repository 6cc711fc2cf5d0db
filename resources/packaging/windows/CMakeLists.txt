# The build folder's bin holds all that the program needs, so it runs from there, and the zip is a copy of it.
set(bin ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
set(prefix ${CAMSCOPE_WINDOWS_PREFIX})
foreach(name libstdc++-6 libgcc_s_seh-1 libwinpthread-1)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${name}.dll
        OUTPUT_VARIABLE library OUTPUT_STRIP_TRAILING_WHITESPACE)
    file(COPY ${library} DESTINATION ${bin})
endforeach()
file(COPY ${prefix}/bin/libarchive.dll DESTINATION ${bin})
if(NOT CAMSCOPE_GUI)
    return()
endif()

foreach(module Core Gui Widgets OpenGL Network Concurrent 3DCore 3DRender)
    file(COPY ${prefix}/bin/Qt6${module}.dll DESTINATION ${bin})
endforeach()
file(COPY ${prefix}/plugins/platforms/qwindows.dll DESTINATION ${bin}/platforms)
file(COPY ${prefix}/plugins/renderers DESTINATION ${bin})
foreach(weight Regular Medium SemiBold Bold)
    file(COPY /usr/share/fonts/opentype/inter/Inter-${weight}.otf DESTINATION ${bin}/fonts)
endforeach()

add_custom_target(packages
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/package.bash ${PROJECT_VERSION} ${prefix}
    WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
)
add_dependencies(packages camscope camscopew)
