#!/usr/bin/env bash
# Times `xiangqi perft 5` beside Fairy-Stockfish's, in one run: one thread, bulk counting, no hash table.
# Needs Debian's fairy-stockfish and hyperfine.
set -euo pipefail
cd "$(dirname "$0")/.."
PATH=$PATH:/usr/games

cargo build --release -p xiangqi-cli
ours="${CARGO_TARGET_DIR:-target}/release/xiangqi perft 5"
theirs="printf 'uci\nsetoption name UCI_Variant value xiangqi\nposition startpos\ngo perft 5\nquit\n' | fairy-stockfish"

# A run that does not print the published count fails the benchmark.
hyperfine --runs 3 \
    --command-name xiangqi "$ours | grep -w 133312995" \
    --command-name fairy-stockfish "$theirs | grep -w 133312995"
