#!/usr/bin/env bash
# Plays the desktop app under Xvfb with real clicks: two windows to mate through a hosted service, then one window
# against the command line. It also measures an idle window, and a move's feedback with the server frozen.
# Needs Debian's xvfb, xdotool, imagemagick and jq.
#
# Usage: scripts/desktop-games.sh [FOLDER_WITH_THE_THREE_PROGRAMS]
set -euo pipefail
cd "$(dirname "$0")/.."

source scripts/xvfb.sh

MATE=(h2e2 h7e7 e2e6 e7e3 b2b4 a6a5 e6e5 a5a4 b4e4)
HOSTED=127.0.0.1:${HOSTED_PORT:-20051}
# Where things are in a window of the default size.
BOARD_LEFT=298 BOARD_TOP=112 CELL=64 FIRST_JOIN_BUTTON=(995 181)

# Sets $x and $y for a point, as the given side sees the board.
locate() {
    local column=$(($(printf %d "'${2:0:1}") - 97)) row=$((9 - ${2:1:1}))
    if [[ $1 == black ]]; then column=$((8 - column)) row=$((9 - row)); fi
    x=$((BOARD_LEFT + column * CELL)) y=$((BOARD_TOP + row * CELL))
}

click_move() {
    locate "$2" "${3:0:2}" && click "$1" "$x" "$y"
    locate "$2" "${3:2:2}" && click "$1" "$x" "$y"
}

join_first_room() {
    press Tab Tab Tab Return
    fill "$1" && press Tab && fill "$2" && press Return
    sleep 2
    click "$window" "${FIRST_JOIN_BUTTON[@]}"
    eventually room_has '.state == "ROOM_STATE_PLAYING"'
    sleep 2
}

xiangqi() { "$programs/xiangqi" --server "$server" "$@"; }
room_has() { xiangqi --json room show "$room" | jq -e ".room | $1"; }
has_rooms() { xiangqi --json room list | jq -e '.rooms[0]'; }
brightness_at() { import -window "$window" -crop "1x1+$1+$2" -format '%[fx:int(255*b)]' info:; }

server=$HOSTED
open_window 0
host=$window host_process=$process
press Tab Tab Return
fill Mei && press Tab && fill "${HOSTED#*:}" && press Return
eventually has_rooms
room=$(has_rooms | jq -r .id)
open_window 1200
join_first_room "$HOSTED" Bo
if room_has '.seats[0].player.nickname == "Mei"' >/dev/null; then windows=("$host" "$window"); else windows=("$window" "$host"); fi

before=$(cpu_ticks "$host_process")
sleep 30
awk "BEGIN { printf \"An idle hosting window used %.2f%% of a core.\n\", ($(cpu_ticks "$host_process") - $before) * 100 / $(getconf CLK_TCK) / 30 }"

sides=(red black)
for ply in "${!MATE[@]}"; do
    click_move "${windows[ply % 2]}" "${sides[ply % 2]}" "${MATE[ply]}"
    eventually room_has ".position.ply == $((ply + 1))"
done
room_has '.outcome.reason == "END_REASON_CHECKMATE"' >/dev/null
echo "Two windows played to mate through a hosted service."

for closing in "$window $process" "$host $host_process"; do
    xdotool windowfocus "${closing% *}" sleep 0.5 key ctrl+q
    eventually has_exited "${closing#* }"
done

in_background "$programs/xiangqi-server" --listen 127.0.0.1:0 >"$scratch/greeting" 2>/dev/null
server_process=${started[-1]}
eventually test -s "$scratch/greeting"
server=$(awk '{ print $3 }' "$scratch/greeting")
xiangqi login Script >/dev/null
room=$(xiangqi room create --side black 2>/dev/null)
open_window 0
join_first_room "$server" Mei

# A piece's ivory has far more blue in it than the board's wood.
kill -STOP "$server_process"
click_move "$window" red "${MATE[0]}"
locate red "${MATE[0]:2:2}"
(($(brightness_at $((x + 20)) $((y - 6))) > 190))
kill -CONT "$server_process"
echo "A move showed on the board while the server was frozen."

for ply in 1 3 5 7; do
    xiangqi wait "$room" --timeout 30 >/dev/null
    xiangqi move "$room" "${MATE[ply]}" >/dev/null
    sleep 0.5
    click_move "$window" red "${MATE[ply + 1]}"
done
eventually room_has '.outcome.reason == "END_REASON_CHECKMATE"'
echo "A window mated the command line."
