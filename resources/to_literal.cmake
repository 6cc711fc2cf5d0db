# A script: writes the bytes of FILE to FILE.inc, as a C++ string_view literal.
file(READ ${FILE} hex HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
file(WRITE ${FILE}.inc "\"${escaped}\"sv\n")
