#!/usr/bin/env bash
# How long the explanation takes after the verdict, on two cores, over the programs in
# tests/diagnoses/ that are searched.
# usage: tests/benchmarks/explanation_latency.sh [BUILD]   (after a build)
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
build=${1:-$root/build}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export XDG_CACHE_HOME=$work/cache

for file in "$root"/tests/diagnoses/*.txt; do
  mapfile -t titles < <(awk '/^=== / { title = $3 } /^fix |^=== .* searched/ { print title }' "$file" | uniq)
  ((${#titles[@]} == 0)) || taskset -c "${CORES:-0,1}" "$build/bin/diagnose" "$file" "${titles[@]}"
done >"$work/log"

for outcome in "an edit" "no edit"; do
  sed -n "s/^explained with $outcome in \(.*\) s$/\1/p" "$work/log" | sort -n | awk -v outcome="$outcome" '
    { times[NR] = $1 }
    END { printf "%s: %d programs, median %.1f s, longest %.1f s\n", outcome, NR, times[int((NR + 1) / 2)], times[NR] }'
done
