#!/usr/bin/env bash
# Packs the build $1 with Qt and the other libraries that a Linux desktop may lack, so that it runs from any folder.
set -euo pipefail

cd "$1"
name=$(bin/camscope --version | tr ' ' -)-linux-$(uname -m)
rm -rf "$name"
cmake --install . --prefix "$name" --component program --strip >/dev/null
mkdir -p "$name"/{lib,bin/fonts,share/licenses}
printf '[Paths]\nPlugins = ../plugins\n' >"$name/bin/qt.conf"

# carry FILE COPY also copies the licence of the file's package.
carry() {
    local package
    install -D -m 644 "$1" "$2"
    package=$({ dpkg-query -S "$(realpath "$1")" || dpkg-query -S "$(realpath "$1" | sed 's|^/usr||')"; } 2>/dev/null)
    cp "/usr/share/doc/${package%%:*}/copyright" "$name/share/licenses/${package%%:*}.txt"
}

cp -rL /usr/share/common-licenses "$name/share/licenses"
for weight in Regular Medium SemiBold Bold; do
    carry "/usr/share/fonts/opentype/inter/Inter-$weight.otf" "$name/bin/fonts/Inter-$weight.otf"
done
plugins=$(qmake6 -query QT_INSTALL_PLUGINS)
for plugin in "$plugins"/{platforms/libq{xcb,offscreen,wayland-*}.so,xcbglintegrations/*,renderers/libopenglrenderer.so} \
    "$plugins"/wayland-{shell-integration/libxdg-shell.so,decoration-client/*,graphics-integration-client/*-egl.so}; do
    carry "$plugin" "$name/plugins/${plugin#"$plugins"/}"
done

# These must be the system's own, since its graphics drivers and its fonts' settings go with them.
own='^(ld-linux.*|lib(c|m|dl|rt|pthread|resolv|stdc\+\+|gcc_s|z|zstd|GL.*|EGL|OpenGL|gbm|drm|fontconfig|freetype'
own+='|X11|X11-xcb|Xext|Xfixes|xcb|xcb-(glx|randr|shm|sync|xfixes)|wayland-client))\.so'
declare -A seen
mapfile -t queue < <(find "$name/bin/camscope" "$name/plugins" -type f)
for ((i = 0; i < ${#queue[@]}; i++)); do
    file=${queue[i]}
    for library in $(patchelf --print-needed "$file" | grep -vE "$own"); do
        [[ -z ${seen[$library]:-} ]] || continue
        seen[$library]=1
        carry "$(ldd "$file" | awk -v name="$library" '$1 == name { print $3 }')" "$name/lib/$library"
        queue+=("$name/lib/$library")
    done
done
for file in "${queue[@]}"; do
    patchelf --set-rpath "\$ORIGIN/$(realpath --relative-to="$(dirname "$file")" "$name/lib")" "$file"
done

tar --owner=0 --group=0 -czf "$name.tar.gz" "$name"
echo "$PWD/$name.tar.gz"
