#!/usr/bin/env bash
# Usage: libraries.bash CACHE cli|gui
# Builds the libraries for Windows from Debian's sources into CACHE/prefix, with their licences in its share/licenses.
# Run again, it goes on where it stopped.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
mkdir -p "$1"/{apt/lists/partial,sources,builds,prefix/{include,share/{cmake,licenses}}}
cache=$(realpath "$1")
export CAMSCOPE_WINDOWS_PREFIX=$cache/prefix
prefix=$CAMSCOPE_WINDOWS_PREFIX
# A copy, so that the builds outlive this checkout.
cmp -s "$here/mingw.cmake" "$cache/mingw.cmake" || cp "$here/mingw.cmake" "$cache"

# Runs apt-get or apt-cache with a list of source packages of its own, which needs no root.
with_sources() {
    "$1" -qq -o Dir::Etc::SourceList="$cache/apt/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$cache/apt/lists" -o Dir::Cache="$cache/apt" -o APT::Sandbox::User="$(id -un)" "${@:2}"
}

has_lists=false
# Unpacks the newest source of the package $1 that the mirror serves.
fetch() {
    [[ ! -d $cache/sources/$1 ]] || return 0
    if ! $has_lists; then
        # shellcheck disable=SC2016 # apt fills these in.
        apt-get indextargets 'Identifier: Packages' 'Origin: Debian' 'Component: main' --format \
            'deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(REPO_URI) $(RELEASE) main' |
            sort -u >"$cache/apt/sources.list"
        with_sources apt-get update
        has_lists=true
    fi
    local version downloads=$cache/downloads/$1
    for version in $(with_sources apt-cache madison "$1" | awk '/Sources$/ { print $3 }' | sort -ruV); do
        rm -rf "$downloads"
        mkdir -p "$downloads"
        ! (cd "$downloads" && with_sources apt-get source --download-only "$1=$version") || break
    done
    dpkg-source -q --no-check --no-copy -x "$downloads"/*.dsc "$downloads/tree"
    mv "$downloads/tree" "$cache/sources/$1"
}

# library PACKAGE[/FOLDER] CMAKE_OPTION...
library() {
    local name=${1%%/*} build
    build=$cache/builds/$name
    [[ ! -f $build/installed ]] || return 0
    echo "dev: building $name for Windows"
    fetch "$name"
    [[ -f $build/build.ninja ]] || cmake -S "$cache/sources/$1" -B "$build" -G Ninja --toolchain "$cache/mingw.cmake" \
        -Wno-dev --no-warn-unused-cli --log-level=WARNING -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$prefix" \
        -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O2 -DNDEBUG" "${@:2}"
    cmake --build "$build" --parallel "$(nproc)"
    cmake --install "$build" >/dev/null
    cp "$cache/sources/$name/debian/copyright" "$prefix/share/licenses/$name.txt"
    touch "$build/installed"
}

# headers PACKAGE PATH...: what Debian has installed under /usr is the same for any system.
headers() {
    cp "/usr/share/doc/$1/copyright" "$prefix/share/licenses/$1.txt"
    (($# == 1)) || (cd /usr && cp -rLu --parents "${@:2}" "$prefix")
}

headers nlohmann-json3-dev include/nlohmann share/cmake/nlohmann_json
headers libeigen3-dev include/eigen3 share/eigen3/cmake
headers libcli11-dev include/CLI share/cmake/CLI11
headers libasio-dev include/asio include/asio.hpp
headers libstb-dev include/stb
headers libz-mingw-w64-dev
headers mingw-w64-common
headers gcc-mingw-w64-base
cp -rLu /usr/share/common-licenses "$prefix/share/licenses"

library fmtlib -DFMT_{TEST,DOC}=OFF
library libzstd/build/cmake -DZSTD_BUILD_{PROGRAMS,SHARED}=OFF -DZSTD_{LEGACY,MULTITHREAD}_SUPPORT=OFF
library xz-utils -DBUILD_TESTING=OFF -DBUILD_SHARED_LIBS=OFF
# Its configuration would run a test program for ZLIB_WINAPI.
library libarchive -DZLIB_USE_STATIC_LIBS=ON -DLZMA_API_STATIC=ON -DZLIB_WINAPI_EXITCODE{=1,__TRYRUN_OUTPUT=} \
    -DENABLE_{TEST,TAR,CPIO,CAT,WERROR,OPENSSL,MBEDTLS,CNG,BZip2,LZ4,LIBB2,LIBXML2,EXPAT,PCREPOSIX,ICONV,ACL,XATTR}=OFF
library mbedtls -DENABLE_{TESTING,PROGRAMS}=OFF -DMBEDTLS_FATAL_WARNINGS=OFF
# Debian links it to stb, which is compiled in here instead.
library tinygltf -D{BUILD_TESTING,TINYGLTF_BUILD_LOADER_EXAMPLE}=OFF -Dstb_LIBRARY=/usr/x86_64-w64-mingw32/lib/libm.a \
    -DCMAKE_CXX_FLAGS="-DSTB_IMAGE_IMPLEMENTATION -DSTB_IMAGE_WRITE_IMPLEMENTATION"
library tinyobjloader -DTINYOBJLOADER_USE_DOUBLE=ON
[[ $2 == gui ]] || exit 0

headers fonts-inter
library libsdl2 -DSDL_{SHARED,TEST,AUDIO,RENDER}=OFF
# -O1 takes a third as long to build as Qt's own choice.
qt=(-DQT_USE_DEFAULT_CMAKE_OPTIMIZATION_FLAGS=ON -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O1 -DNDEBUG")
# Debian's source lacks what tabletevent needs. The other features are only left out to save time.
library qt6-base "${qt[@]}" -DINPUT_opengl=desktop \
    -DQT_QMAKE_TARGET_MKSPEC=win32-g++ -DQT_QMAKE_DEVICE_OPTIONS=CROSS_COMPILE=x86_64-w64-mingw32- \
    -DFEATURE_{pkg_config,sql,dbus,xml,printsupport,tabletevent,vulkan,jpeg,gif,ico,system_zlib,zstd}=OFF \
    -DFEATURE_{pdf,textodfwriter,tuiotouch,schannel,openssl,http,networkdiskcache,socks5,dnslookup,sspi}=OFF \
    -DFEATURE_{networklistmanager,graphicsview,mdiarea,wizard,calendarwidget,datetimeedit,columnview,fontdialog}=OFF \
    -DFEATURE_{fontcombobox,colordialog,lcdnumber,dial,systemtrayicon,splashscreen,errormessage,progressdialog}=OFF \
    -DFEATURE_{direct2d,directwrite3}=OFF \
    -DFEATURE_{undoview,toolbox,commandlinkbutton,keysequenceedit,datawidgetmapper,style_windowsvista}=OFF
# camscope loads no scene through Qt, whose loaders would need modules that are left out.
fetch qt6-3d
sed -i '/add_subdirectory(gltf)/d' "$cache/sources/qt6-3d/src/plugins/sceneparsers/CMakeLists.txt"
library qt6-3d "${qt[@]}" -DFEATURE_qt3d_{assimp,input,logic,extras,animation,rhi_renderer,vulkan,fbxsdk}=OFF
