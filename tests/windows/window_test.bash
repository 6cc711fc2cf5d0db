#!/usr/bin/env bash
# Does a user's whole job with the installer of the checkout $1: installs, opens a replay, drags a bound, saves, opens
# that again, and uninstalls. It needs under_wine.bash, and a screen of 1366 × 768.
set -euo pipefail

replay=${CAMSCOPE_TEST_DATA:-$1/../shared}/replays/v2.0.slp
installed=$WINEPREFIX/drive_c/users/$(id -un)/AppData/Local/Programs/camscope
mkdir "$WINEPREFIX/リプレイ"
cp "$replay" "$WINEPREFIX/リプレイ/試合.slp"

await() {
    for _ in {1..120}; do
        "$@" >/dev/null 2>&1 && return
        sleep 0.5
    done
    echo "FAIL: $*" && exit 1
}

# The middle of Jigglypuff in the Lens, on the first frame of play.
shows_a_red_fighter() {
    local red green blue
    read -r red green blue < <(ffmpeg -v error -f x11grab -video_size 2x2 -i "$DISPLAY+620,282" -frames:v 1 -f rawvideo \
        -pix_fmt rgb24 - | od -An -N3 -tu1)
    ((red > 2 * green && red > 2 * blue))
}

wine "$1"/build-windows/camscope-*-setup.exe /S
cd "$WINEPREFIX/リプレイ"
wine "$installed/camscope.exe" 試合.slp &
await shows_a_red_fighter
xdotool mousemove 260 260 mousedown 1 sleep 0.5 mousemove 240 261 sleep 0.5 mousemove 215 262 sleep 0.5 mouseup 1 sleep 1 key ctrl+s
await xdotool search --onlyvisible --name Save
xdotool sleep 1 key shift+End type 'C:\saved.camscope'
xdotool key Return
cd "$WINEPREFIX/drive_c"
await test -f saved.camscope
"$1/build/bin/camscope" info saved.camscope --json | grep -q stage.bounds.right
xdotool sleep 1 mousemove 700 90 click 1 key ctrl+q
wait $!

# Wine does not follow a user's own associations, so they are only read.
wine reg query 'HKCU\Software\Classes\.camscope' | grep -q camscope.session
wine reg query 'HKCU\Software\Classes\camscope.session\shell\open\command' | grep -q camscopew.exe
wine "$installed/camscopew.exe" saved.camscope &
await shows_a_red_fighter
wine taskkill /f /im camscopew.exe >/dev/null
wine reg query 'HKCU\Software\Classes\.slp\OpenWithProgids' | grep -q camscope.replay
wine "$installed/camscope.exe" render saved.camscope -o 絵.png
test -s 絵.png
{ wine "$installed/camscope.exe" render saved.camscope --range 1..2 -o film.mp4 2>&1 || true; } | grep -q "needs ffmpeg"
wine "$installed/uninstall.exe" /S
await test ! -e "$installed"
echo "The installed window works under Wine"
