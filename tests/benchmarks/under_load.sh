#!/bin/sh
# under_load.sh [RUNS [FOLDER]]: runs Part 5's solutions RUNS times each, 8 at a time, while another
# process keeps the device busy. Every output must equal the plain solution's. FOLDER holds the
# solutions, and CLTUTOR_DEVICE picks the device.
set -eu

runs=${1:-1000}
programs=$(cd "${2:-$(dirname "$0")/../../build/bin/solutions}" && pwd)
scratch=$(mktemp -d)
cd "$scratch"
trap 'rm -rf "$scratch"; wait' EXIT
trap 'exit 1' INT TERM

# Enough tiles to fill a large GPU. The sums are of small whole numbers, and so exact in any order.
values=8000003
awk -v n=$values 'BEGIN { while (n--) print int(rand() * 7) - 3 }' >scan.txt
awk -v n=$values 'BEGIN { while (n--) printf "%.7e\n", rand() * 8 - 4 }' >sort.txt
for job in scan sort; do
  "$programs/compact" --above=-9 $job.txt $job.npy >/dev/null # Keeps all, in a quicker format.
  "$programs/$job" $job.npy $job-right.npy >log
done
grep '^device: ' log

while [ -d "$scratch" ] && "$programs/sort" --repeat 3000 sort.npy load.npy; do :; done >/dev/null 2>&1 &
load=$!

status=0
for name in scan_fast sort_fast "sort_fast --portable"; do
  # shellcheck disable=SC2016 # The inner shell expands these.
  right=$(seq "$runs" | xargs -P 8 -I RUN sh -c \
    '"$1"/$2 $3.npy RUN.npy >/dev/null && cmp -s RUN.npy $3-right.npy && echo; rm -f RUN.npy' \
    sh "$programs" "$name" "${name%%_*}" | wc -l)
  echo "$name: $right of $runs runs are right"
  [ "$right" -eq "$runs" ] || status=1
done
if ! kill -0 $load 2>/dev/null; then
  echo "The load ended early." >&2
  status=1
fi
exit $status
