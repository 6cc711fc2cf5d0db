#!/usr/bin/env bash
# Runs its arguments with a Wine of their own, and with no network but the loopback where the system allows that.
set -euo pipefail

if [[ -z ${CAMSCOPE_HAS_NO_NETWORK:-} ]] && unshare --net --map-root-user true 2>/dev/null; then
    CAMSCOPE_HAS_NO_NETWORK=1 exec unshare --net --map-root-user bash "$0" "$@"
fi
[[ -z ${CAMSCOPE_HAS_NO_NETWORK:-} ]] || ip link set lo up

WINEPREFIX=$(mktemp -d)
export WINEPREFIX HOME=$WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
trap 'wineserver --kill || true; wineserver --wait; rm -rf "$WINEPREFIX"' EXIT
wineserver --persistent
wine winecfg -v win10 >/dev/null 2>&1
"$@"
