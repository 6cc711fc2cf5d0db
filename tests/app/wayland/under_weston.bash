#!/usr/bin/env bash
# Runs a command as the only client of a Weston that fills the X screen, so that xdotool is its mouse.
set -euo pipefail
XDG_RUNTIME_DIR=$(mktemp -d)
export XDG_RUNTIME_DIR
weston --backend=x11-backend.so --shell=kiosk-shell.so --use-pixman --no-config --width=1366 --height=768 \
    --socket=camscope --log="$XDG_RUNTIME_DIR/log" &
weston=$!
trap 'kill $weston; rm -rf "$XDG_RUNTIME_DIR"' EXIT
for _ in {1..100}; do
    [[ -S $XDG_RUNTIME_DIR/camscope ]] || sleep 0.1
done
WAYLAND_DISPLAY=camscope QT_QPA_PLATFORM=wayland QT_WAYLAND_DISABLE_WINDOWDECORATION=1 "$@"
