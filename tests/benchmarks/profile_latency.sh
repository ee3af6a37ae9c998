#!/usr/bin/env bash
# How long `profile` takes, against one cold run of the same program, and how that and its memory
# grow with the launch. It needs GNU time.
# usage: tests/benchmarks/profile_latency.sh [NAME...]   (after a build)
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export XDG_CACHE_HOME=$work/cache
cd "$work"

# Sets `seconds` and `kilobytes` to those of the median run of three. PoCL's cache is always empty.
measure() {
  for _ in 1 2 3; do
    POCL_CACHE_DIR=$(mktemp -dp .) /usr/bin/time -f '%e %M' -a -o times "$@" >/dev/null
  done
  read -r seconds kilobytes < <(sort -n times | sed -n 2p)
  rm times
}

(($#)) || set -- mirror_fast rotate_fast convolution_fast
for name in "$@"; do
  profile=("$root/build/bin/cltutor" profile "$name" --solutions --json)
  "${profile[@]}" >/dev/null # The host program is compiled by now, as it is before a kernel edit.
  measure "$root/build/bin/solutions/$name"
  cold=$seconds
  measure "${profile[@]}"
  awk -v name="$name" -v cold="$cold" -v seconds="$seconds" 'BEGIN {
    printf "%-18s cold run %.1f s   profile %.2fx\n", name, cold, seconds / cold }'
done

for side in 1024 4096; do
  measure "$root/build/bin/cltutor" profile "$root/build/bin/one_launch" --json -- \
    "$((side * side))" 'data[get_global_id(0) % 1024] *= 2;'
  echo "$((side * side)) work-items: $seconds s, $((kilobytes / 1024)) MB"
done
