#!/usr/bin/env bash
# Runs the cluster's benchmark against a scratch PostgreSQL with default settings. Arguments go to the benchmark.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ -z ${POSTGRES_BIN:-} ]]; then
    exec scripts/postgres.sh scripts/cluster-benchmark.sh "$@"
fi

port=${POSTGRES_PORT:-20955}
folder=$(mktemp -d)
as_owner=()
if ((EUID == 0)); then
    chown nobody "$folder"
    as_owner=(runuser -u nobody --)
fi
postgres() { (cd "$folder" && "${as_owner[@]}" "$POSTGRES_BIN/$1" "${@:2}"); }

postgres initdb --auth trust --encoding UTF8 --username xiangqi data >/dev/null
postgres pg_ctl -D data -l log -o "-p $port -k ''" start >/dev/null
trap 'postgres pg_ctl -D data -m immediate stop >/dev/null; rm -rf "$folder"' EXIT

url=postgres://xiangqi@127.0.0.1:$port/postgres
scripts/benchmark.sh cluster --database "$url" --data "$folder/data" "$@"
postgres psql "$url" -c "SELECT pg_database_size('postgres') / count(*) AS stored_bytes_a_move,
    round((pg_current_wal_lsn() - '0/0') / count(*)) AS wal_bytes_a_move FROM journal WHERE event LIKE '{\"moved\"%'"
