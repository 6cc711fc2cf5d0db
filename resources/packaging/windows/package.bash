#!/usr/bin/env bash
# Usage: package.bash VERSION PREFIX, in the build folder. Makes the zip and the installer.
set -euo pipefail

here=$(dirname "${BASH_SOURCE[0]}")
name=camscope-$1-windows
rm -rf "$name"
cp -r bin "$name"
cp -r "$here"/../../../{docs,examples,LICENSE,README.md} "$2/share/licenses" "$name"
cp "$here/libraries.txt" "$name/licenses/README.txt"
x86_64-w64-mingw32-strip "$name"/*.{exe,dll} "$name"/*/*.dll
cmake -E tar cf "$name.zip" --format=zip "$name"

# The uninstaller names each file, since the user may have kept their own in the same folders.
# shellcheck disable=SC2016 # NSIS fills this in.
find "$name" -mindepth 1 -depth -type f -printf 'Delete "$INSTDIR/%P"\n' -o -printf 'RMDir "$INSTDIR/%P"\n' |
    tr / '\134' >uninstall.nsh
makensis -V2 -NOCD -DNAME="$name" -DVERSION="$1" -DICON="$here/camscope.ico" "$here/installer.nsi"
