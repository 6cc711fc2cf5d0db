include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The core library, for find_package(camscope).
install(DIRECTORY ${PROJECT_SOURCE_DIR}/core/include/camscope DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} COMPONENT dev)
set(layers base math console model rigs formats analysis program emulator live)
list(TRANSFORM layers PREPEND camscope_)
set_target_properties(camscope_core PROPERTIES EXPORT_NAME core)
target_compile_features(camscope_core INTERFACE cxx_std_20)
# A port that is compared with a rig bit for bit must round as the rig does, and a fused multiply would not.
target_compile_options(camscope_core INTERFACE $<INSTALL_INTERFACE:-ffp-contract=off>)
install(TARGETS camscope_core camscope_resources ${layers} EXPORT camscope
    ARCHIVE COMPONENT dev INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/camscope)
install(EXPORT camscope FILE camscope-targets.cmake NAMESPACE camscope:: DESTINATION ${package_folder} COMPONENT dev)
write_basic_package_version_file(camscope-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES camscope-config.cmake FindMbedCrypto.cmake ${CMAKE_CURRENT_BINARY_DIR}/camscope-config-version.cmake
    DESTINATION ${package_folder} COMPONENT dev)

# The program.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
set(data ${CMAKE_INSTALL_DATADIR})
install(TARGETS camscope RUNTIME COMPONENT program)
if(CAMSCOPE_GUI)
    install(FILES camscope.desktop DESTINATION ${data}/applications)
    install(FILES camscope.xml DESTINATION ${data}/mime/packages)
    install(FILES ../icons/camscope.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
endif()

install(FILES ${PROJECT_SOURCE_DIR}/LICENSE RENAME copyright DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ../melee/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/resources/melee)
install(FILES ../demos/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/resources/demos)

add_custom_command(OUTPUT camscope.1.gz completion.bash
    COMMAND camscope bash-completion > completion.bash
    COMMAND camscope man-page | gzip -9n > camscope.1.gz
    DEPENDS camscope
)
add_custom_target(man_page ALL DEPENDS camscope.1.gz)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/completion.bash RENAME camscope DESTINATION ${data}/bash-completion/completions)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/camscope.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(CAMSCOPE_MAINTAINER "The camscope project" CACHE STRING "The Maintainer field of the Debian packages")
set(CPACK_GENERATOR DEB)
set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
set(CPACK_PACKAGE_CONTACT ${CAMSCOPE_MAINTAINER})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME camscope)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "Draws, scrubs, compares and tunes a game's camera, from replays, logs and emulators.")
if(CAMSCOPE_GUI)
    # These are loaded at run time, where dpkg-shlibdeps cannot see them.
    set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-wayland, libgl1-mesa-dri, fonts-inter")
    set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS "ffmpeg, fonts-vlgothic")
endif()
set(CPACK_DEBIAN_DEV_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEV_DESCRIPTION "The cameras, file formats, comparison and emulator of camscope as a static C++ library.")
set(CPACK_DEBIAN_DEV_PACKAGE_DEPENDS "libfmt-dev (>= 9), libzstd-dev (>= 1.5), zlib1g-dev, libarchive-dev, libmbedtls-dev, libtinygltf-dev, libtinyobjloader-dev, libdw-dev")
include(CPack)
