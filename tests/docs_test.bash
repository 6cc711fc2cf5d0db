#!/usr/bin/env bash
# Runs the commands that the manual shows with the program $1, which is in a build's bin/, and follows its links.
#
# Each page gets a folder of example files, and its commands run there in order. In a page:
# - a command is an indented line or a code span that starts with "camscope" or "./dev";
# - it must exit with 0, or with 1 if it is diff or check, unless it ends in "# exits with N";
# - after "$ ", the rest of the block is what it must print;
# - the block after "Save this as `NAME`" becomes that file.
set -euo pipefail
shopt -s globstar
program=$(realpath "$1")
build=$(dirname "$program")/..
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
replay=$(realpath -m "${CAMSCOPE_TEST_DATA:-$root/../shared}/replays/v2.0.slp")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset DISPLAY WAYLAND_DISPLAY
export HOME=$scratch LC_ALL=C.UTF-8

subcommands=$("$program" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]\+\) .*/\1/p')
devHelp=$("$root/dev" help)
ran=0 followed=0 failed=0

fail() {
    echo "FAIL $place: $*"
    failed=$((failed + 1))
}

makeExamples() {
    mkdir "$scratch/examples" && cd "$scratch/examples"
    ln -s "$build" build
    cp "$root"/examples/* .
    ln -s "$build/tests/guests/follow/follow.elf" game.elf
    "$program" run demo:guest-bug -o original.csv
    "$program" emulate guest-bug --inputs demo:guest-bug -o port.csv
    "$program" run demo:boss --columns 'eye.*,look_at.*' -o - | grep -v '^#' >camera.csv
    "$program" run demo:match --set stage.bounds.right=120 -o tuned.camscope
    ln -s "$root/tests/data/melee/disc.rvz" melee.rvz
    ln -s "$root/tests/data/melee/GrNBa.dat" GrNBa.dat
    if [[ -f $replay ]]; then
        ln -s "$replay" game.slp
        mkdir replays && ln -s "$replay" replays/game.slp
        "$program" run game.slp --set stage.bounds.left=-100 --columns fov,'in.*' -o yoshis.camscope
    elif [[ ${CI:-} == true ]]; then
        place=$replay fail "there is no such replay"
    fi
}

# Prints "LINE<tab>KIND<tab>TEXT" for each command, each line that it prints, and each line of a saved file.
examplesIn() {
    awk -v OFS='\t' '
        /^    / {
            text = substr($0, 5)
            if (file) print NR, "file=" file, text
            else if (text ~ /^(\$ )?(camscope|\.\/dev)( |$)/) {
                if (held) print held
                held = ""
                if (sub(/^\$ /, "", text)) held = NR OFS "command" OFS text
                else print NR, "command", text
            } else if (held) print NR, "prints", text
            inBlock = 1
            next
        }
        inBlock { if (held) print held; held = file = ""; inBlock = 0 }
        match($0, /Save this as `[^`]+/) { file = substr($0, RSTART + 14, RLENGTH - 14) }
        {
            count = split($0, spans, "`")
            for (i = 2; i <= count; i += 2)
                if (spans[i] ~ /^(camscope|\.\/dev) /) print NR, "command", spans[i]
        }
        END { if (held) print held }' "$1"
}

# Prints why the command with these arguments cannot run here, if it cannot.
obstacleTo() {
    local word
    [[ $1 == record ]] && echo "it attaches to an emulator" && return
    for word; do
        if [[ $word =~ ^[A-Z]+(\.[a-z]+)?$ || $word =~ ^\[|^[A-Z]+= ]]; then
            echo "it is a synopsis" && return
        elif [[ $word == --file ]]; then
            echo "it needs a file from a game's disc" && return
        elif [[ ! -f game.slp && $word =~ ^(game\.(slp|camscope)|replays|yoshis\.camscope)$ ]]; then
            echo "it needs $replay" && return
        elif [[ $word == *.mp4 || $word == *.gif ]] && ! command -v ffmpeg >/dev/null; then
            echo "it needs ffmpeg" && return
        fi
    done
}

checkOptions() {
    local help option
    help=$("$program" ${2:+"$2"} --help)
    while read -r option; do
        grep -qE -- "$option\b" <<<"$help" || fail "$1: there is no option $option"
    done < <(grep -oE -- '--[a-z0-9-]+' <<<"$1")
}

# Runs the command $1, which must print $2 if that is given. Of one that cannot run, it checks what it can.
try() {
    local command=${1%% #*} words subcommand="" obstacle file output status=0 expected=0
    command=${command%"${command##*[! ]}"}
    mapfile -t words < <(xargs printf '%s\n' <<<"${command/#.\/dev run/camscope}")
    if [[ ${words[0]} == ./dev ]]; then
        [[ ${words[1]} == help ]] && return
        grep -q "^ \+${words[1]} " <<<"$devHelp" || fail "$command: there is no such command"
        echo "not run, as it is a step of the build: $place: $command"
        return
    fi
    words=("${words[@]:1}")
    grep -qxF -- "${words[0]:-}" <<<"$subcommands" && subcommand=${words[0]}
    [[ $subcommand && ${#words[@]} == 1 ]] && return # The page only names it.
    obstacle=$(obstacleTo "${words[@]:-}")
    if [[ -z $obstacle && -z $subcommand && ${words[0]:-} != --* ]]; then
        obstacle="it opens the window"
        for file in "${words[@]}"; do
            [[ $file == -* ]] && break
            output=$("$program" info "$file" 2>&1) || fail "$command: $output"
        done
    fi
    if [[ -n $obstacle ]]; then
        checkOptions "$command" "$subcommand"
        echo "not run, as $obstacle: $place: $command"
        return
    fi

    [[ $subcommand =~ ^(diff|check)$ ]] && expected=1
    [[ $1 =~ \#\ exits\ with\ ([0-9]) ]] && expected=${BASH_REMATCH[1]}
    output=$(timeout 60 "$program" "${words[@]}" 2>&1 </dev/null) || status=$?
    ran=$((ran + 1))
    if ((status != expected)); then
        fail "$command: it exits with $status, not $expected: ${output:0:400}"
    elif [[ -n $2 && $output != "$2" ]]; then
        fail "$command: it prints: $output"
    fi
}

runExamples() {
    local line kind text prints="" saving="" folder=$scratch/${1//\//-}
    cp -a "$scratch/examples" "$folder" && cd "$folder"
    while IFS=$'\t' read -r line kind text; do
        place=$1:$line
        case $kind in
        file=*)
            [[ $kind == "$saving" ]] || : >"${kind#file=}"
            saving=$kind
            echo "$text" >>"${kind#file=}"
            ;;
        prints) prints+=$text$'\n' ;;
        command)
            try "$text" "${prints%$'\n'}"
            prints=""
            ;;
        esac
    done < <(examplesIn "$root/$1")
}

anchorsIn() {
    sed -nE '/^#+ /{s/^#+ //; s/[^[:alnum:] _-]//g; s/ /-/g; s/.*/\L&/p}' "$1"
}

followLinks() {
    local line link target
    while IFS=: read -r line link; do
        place=$1:$line link=${link:2:-1}
        [[ $link == *://* ]] && continue
        target=$root/$1
        [[ $link == \#* ]] || target=${target%/*}/${link%%#*}
        followed=$((followed + 1))
        if [[ ! -e $target ]]; then
            fail "$link: there is no such file"
        elif [[ $link == *\#* ]] && ! grep -qxF -- "${link#*#}" <<<"$(anchorsIn "$target")"; then
            fail "$link: there is no such heading"
        fi
    done < <(grep -noE '\]\([^) ]+\)' "$root/$1")
}

cd "$root"
pages=(README.md docs/**/*.md resources/**/*.md)
makeExamples
for page in "${pages[@]}"; do
    runExamples "$page"
    followLinks "$page"
done
echo "$ran commands run, $followed links followed, $failed failures"
((ran > 0 && followed > 0 && failed == 0))
