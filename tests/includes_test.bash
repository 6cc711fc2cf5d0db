#!/usr/bin/env bash
# Checks that each include names a file in the tree, and that includes run one way (docs/dev/architecture.md).
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# A layer may include itself and those before it, but for the pairs in `apart`.
layers=(resources core/base core/math core/console core/model core/rigs core/formats core/analysis core/program
    core/emulator
    core/live widgets scenes app/launch app/document app/render app/sources app/window app/cli app tests)
apart=(scenes:widgets app/cli:{widgets,scenes,app/document,app/render,app/sources,app/window})

declare -A rank
for i in "${!layers[@]}"; do rank[${layers[i]}]=$i; done

# Sets `layer` to that of the file $1.
find_layer() {
    layer=${1/core\/include\/camscope/core}
    until [[ -v rank[$layer] || $layer != */* ]]; do layer=${layer%/*}; done
}

status=0
complain() {
    echo "$1"
    status=1
}

while IFS='"' read -r place name _; do
    file=${place%%:*}
    [[ $name != *.moc ]] || continue
    [[ $name != camscope/* ]] || name=core/include/$name
    [[ -f $name ]] || complain "$file: $name is not in the tree"
    [[ $file != core/include/* || $name == core/include/* ]] || complain "$file: a public header includes $name"
    find_layer "$file" && from=$layer
    find_layer "$name" && to=$layer
    if ((${rank[$to]:-0} > ${rank[$from]})) || [[ " ${apart[*]} " == *" $from:$to "* ]]; then
        complain "$file: $from may not include $name"
    fi
done < <(grep -r --include='*.cpp' --include='*.h' '^#include "' app core scenes tests widgets)

if grep -rl '#include <Q' core app/cli app/main.cpp; then complain "the core and the command line may not use Qt"; fi
if grep -rl '#include <Qt3D' app widgets; then complain "only scenes may use Qt3D"; fi

# Standard C++ headers have no ending, so any other header that is not a library's is the system's.
libraries='<(archive(_entry)?\.h|fmt/|mbedtls/|tiny_gltf\.h|tiny_obj_loader\.h|zlib\.h|zstd\.h|SDL\.h|dwarf\.h|elfutils/|Qt3DRender/)'
if grep -rnE '#include <([^>]*\.h|csignal)>|getenv\(|"/(proc|sys|dev)[/"]' app core scenes widgets |
    grep -vE "^core/base/platform/|$libraries"; then
    complain "only core/base/platform may call the operating system"
fi
exit $status
