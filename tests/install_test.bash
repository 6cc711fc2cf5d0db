#!/usr/bin/env bash
# Installs the build $1 somewhere else, and uses what was installed as a port and a user would.
set -euo pipefail
build=$1
example=$(dirname "${BASH_SOURCE[0]}")/example
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
prefix=$scratch/prefix

cmake --install "$build" --prefix "$prefix" >/dev/null
mapfile -t headers < <(cd "$prefix/include" && find camscope -name '*.h')
((${#headers[@]} <= 25)) || { echo "${#headers[@]} headers are installed, which is more than 25" && exit 1; }
(cd "$prefix/include" && printf '%s\n' "${headers[@]}" |
    xargs -P "$(nproc)" -I{} sh -c 'echo "#include <{}>" | c++ -std=c++20 -I. -fsyntax-only -x c++ -')
# Nor may they need a library that the package does not declare.
if grep -rE '#include <(nlohmann|Eigen|fmt|zstd|zlib|mbedtls|iconv|Q)' "$prefix/include"; then exit 1; fi

cmake -S "$example" -B "$scratch/example" -G Ninja -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
cmake --build "$scratch/example"
ctest --test-dir "$scratch/example" --output-on-failure --no-tests=error

cd "$scratch"
PATH=$prefix/bin:$PATH
camscope run demo:boss -o boss.csv
camscope check boss.csv
zcat "$prefix/share/man/man1/camscope.1.gz" >manual
grep -q '^\.SS diff' manual
grep -qF -- '\-\-tolerance' manual

source "$prefix/share/bash-completion/completions/camscope"
completes() {
    COMP_LINE=$1 COMP_POINT=${#1} COMPREPLY=()
    read -ra COMP_WORDS <<<"$1"
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    _camscope camscope "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || true
    [[ ${COMPREPLY[*]} == "$2" ]] || { echo "$1 completes to '${COMPREPLY[*]}', not '$2'" && exit 1; }
}
set +o pipefail
completes "camscope expl" explain
completes "camscope diff --tol" --tolerance
COMP_WORDBREAKS=: completes "camscope demo:room-s" room-snap
