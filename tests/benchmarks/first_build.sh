#!/usr/bin/env bash
# How long the first ./cltutor check takes in a clean clone, and one after an edit to the tutor.
# usage: tests/benchmarks/first_build.sh [COMMIT...]   (HEAD by default; ratios are to the first)
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export XDG_CACHE_HOME=$work/cache
unset CMAKE_CXX_COMPILER_LAUNCHER
TIMEFORMAT='%R %U %S'

# Sets `clock` and `processor` to its seconds, on two cores.
time_check() {
  local user system
  { time taskset --cpu-list 0,1 ./cltutor check pow2 >"$work/log" 2>&1 || true; } 2>"$work/time"
  grep -q 'pow2: not started' "$work/log" || { cat "$work/log" >&2 && exit 1; }
  read -r clock user system <"$work/time"
  processor=$(awk "BEGIN { print $user + $system }")
}

(($#)) || set -- HEAD
for commit in "$@"; do
  rm -rf "$work/course"
  mkdir "$work/course"
  git -C "$root" archive "$commit" | tar -x -C "$work/course"
  cd "$work/course"
  time_check
  first=${first:-$processor}
  printf '%s\n  clean clone: %.0f s, %.0f processor seconds, %.2f of the first\n' \
    "$commit" "$clock" "$processor" "$(awk "BEGIN { print $processor / $first }")"
  for file in analysis/host/lifetimes.cpp judging/check.cpp course/specs/pow2.cpp cli/main.cpp; do
    echo '// An edit.' >>"tutor/$file"
    time_check
    printf '  after an edit to %s: %.1f s\n' "$file" "$clock"
  done
  cd "$work"
done
