# A folder may use only those listed above it.
add_subdirectory(base)
add_subdirectory(math)
add_subdirectory(console)
add_subdirectory(model)
add_subdirectory(rigs)
add_subdirectory(formats)
add_subdirectory(analysis)
add_subdirectory(emulator)
add_subdirectory(live)

add_library(camscope_core INTERFACE)
add_library(camscope::core ALIAS camscope_core)
target_link_libraries(camscope_core INTERFACE camscope::live)
