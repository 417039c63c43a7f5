#!/usr/bin/env bash
# Measures the desktop app's CPU time for one sweep of the pointer over an empty gomoku board and over a nearly full one.
# Needs Debian's xvfb and xdotool.
#
# Usage: scripts/gomoku-sweep.sh [FOLDER_WITH_THE_THREE_PROGRAMS]
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/xvfb.sh

STEPS=100
# Where the middle row is in a window of the default size.
ROW_LEFT=94 ROW_Y=400 CELL=34

# Every point but those of the middle row, which the ghost stone needs. No line has more than two of a colour together.
letters=({a..s}) black=() white=()
for row in {1..9} {11..19}; do
    for column in {0..18}; do
        if (((column / 2 + row) % 2)); then black+=("${letters[column]}$row"); else white+=("${letters[column]}$row"); fi
    done
done
moves=$(for i in "${!black[@]}"; do if [[ -n ${white[i]:-} ]]; then printf '"%s","%s",' "${black[i]}" "${white[i]}"; fi; done)
echo "{\"version\": 1, \"games\": [{\"game\": \"gomoku\", \"size\": 19, \"moves\": [${moves%,}]}]}" >"$scratch/full.json"

sweep() {
    local before step
    before=$(cpu_ticks "$process")
    for ((step = 0; step < STEPS; step++)); do
        xdotool mousemove --window "$window" $((ROW_LEFT + step % 19 * CELL)) $ROW_Y sleep "${PAUSE:-0.1}"
    done
    echo "$1: $((($(cpu_ticks "$process") - before) * 1000 / $(getconf CLK_TCK))) ms of CPU time for $STEPS steps"
}

open_window 0
press ctrl+o && fill "$scratch/full.json" && press Return
sleep 2
sweep "An empty board"
press End && sleep 2
sweep "A board with $(grep -o '"[a-s][0-9]\+"' "$scratch/full.json" | wc -l) stones"
