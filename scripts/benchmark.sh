#!/usr/bin/env bash
# Builds the service and the benchmarks for release, and runs one. `--help` lists them.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo build --quiet --locked --release -p xiangqi-match -p xiangqi-cli -p xiangqi-benchmarks \
    --bin xiangqi-server --bin xiangqi-benchmarks
exec "${CARGO_TARGET_DIR:-target}/release/xiangqi-benchmarks" "$@"
