#!/usr/bin/env bash
# How long a student waits after a kernel edit, against one cold run of the same program.
# usage: tests/benchmarks/check_latency.sh [NAME...]   (after a build)
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export XDG_CACHE_HOME=$work/cache
cd "$work"
edits=0

# A new function is an edit that no cache has seen. With `wrong`, the kernel misses work-items too.
edit_kernel() {
  edits=$((edits + 1))
  {
    [[ $2 == right ]] || echo '#define get_global_id(d) (get_global_id(d) & ~1)'
    cat "$root"/solutions/*_"$1"/"$1.cl"
    echo "int edit$edits(void) { return $edits; }"
  } >"$1.cl"
}

# When the line that says "failed" came, or else the last.
time_of_verdict() {
  local line
  while IFS= read -r line && [[ $line != *": failed"* ]]; do :; done
  date +%s%N
  cat >/dev/null
}

# The median of three, in milliseconds, each after a fresh edit.
median_ms() {
  local name=$1 version=$2 start status times=()
  for _ in 1 2 3; do
    edit_kernel "$name" "$version"
    start=$(date +%s%N)
    "${@:3}" | time_of_verdict >end && status=right || status=wrong
    times+=($((($(<end) - start) / 1000000)))
    [[ $status == "$version" ]] || { echo "$name: a $version kernel was judged $status" >&2 && exit 1; }
  done
  result=$(printf '%s\n' "${times[@]}" | sort -n | sed -n 2p)
}

(($#)) || set -- negaposi rotate sobel
for name in "$@"; do
  cp "$root"/solutions/*_"$name"/"$name".{cpp,cl} .
  check=("$root/build/bin/cltutor" check "$name" --from .)
  "${check[@]}" >/dev/null # The host program is compiled by now, as it is before a kernel edit.
  median_ms "$name" right "$root/build/bin/solutions/$name" --kernel "$name.cl"
  cold=$result
  median_ms "$name" wrong "${check[@]}"
  failure=$result
  median_ms "$name" right "${check[@]}"
  awk -v name="$name" -v cold="$cold" -v failure="$failure" -v pass="$result" 'BEGIN {
    printf "%-12s cold run %4d ms   first failure %.2fx   full pass %.2fx\n", name, cold, failure / cold, pass / cold }'
done
