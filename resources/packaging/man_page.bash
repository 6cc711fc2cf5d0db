#!/usr/bin/env bash
# Prints the manual page of the program $1. It is made from the program's own help, so the two always agree.
set -euo pipefail
program=$1

# Turns one command's help into roff: its usage, and a tagged paragraph for each argument.
describe() {
    "$program" "$@" --help | sed -e 's/ \(Excludes\|Needs\): [^ ]*/ /' -e 's/ REQUIRED/ /' -e 's/\\/\\e/g' -e 's/-/\\-/g' | awk '
        NR == 1 { print; next }
        /^Usage: / { print ".PP\n.B " substr($0, 8); next }
        /^(Positionals|Options):/ { listing = 1; next }
        /^$/ { listing = 0 }
        !listing { next }
        /\\-\\-help/ && !/^   / { next }
        /^   / { sub(/^ +/, ""); print; next }
        { sub(/^  /, ""); split($0, part, /  +/); print ".TP\n.B " part[1]; if (part[2] != "") print part[2] }'
}

cat <<END
.TH CAMSCOPE 1 "" "$("$program" --version)"
.SH NAME
camscope \- a debugger for game cameras
.SH DESCRIPTION
END
describe
echo ".SH COMMANDS"
for command in $("$program" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]\+\) .*/\1/p'); do
    echo ".SS $command"
    describe "$command"
done
echo ".SH NOTES"
echo ".nf"
"$program" --help | sed -e '1,/^Subcommands:/d' | sed -e '1,/^$/d' -e 's/-/\\-/g'
cat <<END
.fi
.SH SEE ALSO
The manual, in share/doc/camscope under the installation prefix.
END
