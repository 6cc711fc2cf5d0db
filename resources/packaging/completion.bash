# Bash completion for camscope. Its words come from the program's own help, so they are never out of date.
_camscope() {
    local program=$1 cur=$2 prev=$3 command=() words
    # Bash splits demo:match at the colon.
    local line=${COMP_LINE:0:COMP_POINT}
    local word=${line##* }
    local commands
    commands=$("$program" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]\+\) .*/\1/p')
    ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$commands" && command=("${COMP_WORDS[1]}")

    if [[ $word == demo:* || $word == profile:* ]]; then
        # Asked for one that it lacks, the program lists those that it has.
        local asked=(info demo:)
        [[ $word == demo:* ]] || asked=(emulate profile: --inputs demo: -o -)
        words=$("$program" "${asked[@]}" 2>&1 | grep -o "${word%%:*}:[a-z0-9-]\+")
        [[ $COMP_WORDBREAKS != *:* ]] || { words=${words//${word%%:*}:/} && word=${word#*:}; }
        cur=$word
    elif [[ $cur == -* ]]; then
        words=$("$program" "${command[@]}" --help | sed -n 's/^  \(-.,\)\?\(--[a-z-]\+\).*/\2/p')
    elif [[ $prev == --view ]]; then
        words="world lens"
    elif ((COMP_CWORD == 1)); then
        words=$commands
        compopt -o filenames 2>/dev/null
        mapfile -t COMPREPLY < <(compgen -f -- "$cur")
    fi
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$words" -- "$cur")
}
complete -o default -F _camscope camscope
