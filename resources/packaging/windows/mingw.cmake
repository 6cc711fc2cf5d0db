# Cross-compiles for 64-bit Windows with Debian's MinGW, against the libraries that libraries.bash has built into the
# folder named by the environment's CAMSCOPE_WINDOWS_PREFIX.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

set(CAMSCOPE_WINDOWS_PREFIX $ENV{CAMSCOPE_WINDOWS_PREFIX} CACHE PATH "Where the libraries for Windows are")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CAMSCOPE_WINDOWS_PREFIX)
list(APPEND CMAKE_FIND_ROOT_PATH ${CAMSCOPE_WINDOWS_PREFIX} /usr/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)

# Qt's code generators are Debian's own.
set(QT_HOST_PATH /usr CACHE PATH "")
set(QT_HOST_PATH_CMAKE_DIR /usr/lib/${CMAKE_HOST_SYSTEM_PROCESSOR}-linux-gnu/cmake CACHE PATH "")
