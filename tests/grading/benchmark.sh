#!/bin/bash
# benchmark.sh CLTUTOR FOLDER [COUNT]: grades a generated class of a tenth of COUNT, and then one of
# COUNT (100) that is killed half-way and resumed. Prints what each cost, and fails on a wrong mark.
set -euo pipefail
cltutor=$1
folder=$2
count=${3:-100}

# grade CLASS [KILL_AFTER]: adds "wall user system peak_KiB" to CLASS/costs. Times include the
# compiler and the programs. The peak is that of cltutor itself.
grade() {
  local class=$1 kill_after=${2:-} peak=0 now TIMEFORMAT='%R %U %S'
  { time {
    "$cltutor" grade "$class/class" --out "$class/out" --exercises negaposi,mirror --timeout 6 \
      --jobs 2 >"$class/log" 2>&1 &
    local pid=$!
    while now=$(awk '/^VmHWM/ { print $2 }' "/proc/$pid/status" 2>/dev/null) && [ -n "$now" ]; do
      peak=$now
      if [ -n "$kill_after" ] && grep -q "^\[$kill_after/" "$class/log"; then
        kill -KILL "$pid"
      fi
      sleep 1
    done
    wait "$pid" || [ -n "$kill_after" ]
  } 2>/dev/null; } 2>"$class/time"
  echo "$(cat "$class/time") $peak" >>"$class/costs"
}

echo "submissions  wall s  processor s  peak MiB"
for size in $((count / 10)) "$count"; do
  class=$folder/$size
  "$(dirname "$0")/make_class.sh" "$class" "$size"
  if [ "$size" = "$count" ]; then
    grade "$class" $((size * 2 / 5))
    test ! -e "$class/out/grades.csv"
  fi
  grade "$class"
  tail -n +2 "$class/out/grades.csv" | cut -d , -f 1-3 | diff "$class/expected.csv" -
  awk -v size="$size" '{ wall += $1; cpu += $2 + $3; if ($4 > peak) peak = $4 }
    END { printf "%11d %7.0f %12.0f %9.0f\n", size, wall, cpu, peak / 1024 }' "$class/costs"
done
