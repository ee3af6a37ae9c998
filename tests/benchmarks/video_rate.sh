#!/bin/sh
# video_rate.sh [PROGRAM]: how many 1920x1080 frames a second video handles, as the median of five
# runs. The frames come from a cached file, and the output is discarded. CLTUTOR_DEVICE picks the
# device. Needs 620 MB in TMPDIR.
set -eu

program=${1:-$(dirname "$0")/../../build/bin/solutions/video}
frames=100
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 1' INT TERM

{
  printf 'P6\n1920 1080\n255\n'
  head -c $((1920 * 1080 * 3)) /dev/urandom
} >"$scratch/frame.ppm"
for _ in $(seq "$frames"); do
  cat "$scratch/frame.ppm"
done >"$scratch/clip.ppm"

for _ in 1 2 3 4 5; do
  if ! "$program" "$scratch/clip.ppm" - >/dev/null 2>"$scratch/messages"; then
    cat "$scratch/messages" >&2
    exit 1
  fi
  sed -n 's/^rate: .* at //p' "$scratch/messages" >>"$scratch/rates"
done

grep -e '^device: ' -e '^kernel: ' "$scratch/messages"
echo "1080p: $(sort -n "$scratch/rates" | sed -n 3p)"
