# camscope's strings are UTF-8. GCC 12.2 writes a path as that, but reads one from a string as Latin-1, which later
# versions have mended. So the build gets a copy of that one header, with the same mend.
find_file(CAMSCOPE_PATH_HEADER bits/fs_path.h PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(READ ${CAMSCOPE_PATH_HEADER} header)
string(REPLACE "if (__str_codecvt_in_all(__f, __l, __wstr, __cvt))"
    "__wstr = __detail::__wstr_from_utf8(string_view(__f, __l - __f));" header "${header}")
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/mended/bits/fs_path.h CONTENT "@header@" @ONLY)
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/mended)
