#!/usr/bin/env bash
# How long `profile` takes, against one cold run of the same program: on exercises, and on a program
# whose one launch is huge. It needs GNU time.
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

cc -O2 -w "$root/tests/inspect/programs/launch.c" -lOpenCL -o launch
echo 'kernel void work(global int* in, global int* out) {
  out[get_global_id(0)] = 2 * in[get_global_id(0)];
}' >work.cl
for items in $((1 << 20)) $((1 << 24)); do
  measure ./launch work.cl "$items" 256
  cold=$seconds
  measure "$root/build/bin/cltutor" profile ./launch --json -- work.cl "$items" 256
  echo "$items work-items: cold run $cold s, profile $seconds s and $((kilobytes / 1024)) MB"
done
