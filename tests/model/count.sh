#!/usr/bin/env bash
# count.sh [FOLDER] > tests/model/h100.tsv: counts the launches of launches.txt with Nsight Compute.
# It needs nvcc, ncu, and NVIDIA's OpenCL driver as the first platform. FOLDER keeps the PTX.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=${1:-$(mktemp -d)}

# The names in a profile, and Nsight Compute's.
names=(global_load_sectors global_store_sectors local_load_passes local_store_passes)
metrics=(l1tex__t_sectors_pipe_lsu_mem_global_op_{ld,st}.sum
         l1tex__data_pipe_lsu_wavefronts_mem_shared_op_{ld,st}.sum)

nvcc -x c++ -std=c++17 -O1 -I"$root" "$root/tests/model/twins.cu" -lcuda -lOpenCL -o "$work/twins"
"$work/twins" "$root" "$work" save
ncu --clock-control none --csv --print-units base --log-file "$work/ncu.csv" \
  --metrics "$(IFS=,; echo "${metrics[*]}")" "$work/twins" "$root" "$work" run >"$work/launch"

echo "# $(nvidia-smi --query-gpu=name,driver_version --format=csv,noheader), Nsight Compute" \
  "$(ncu --version | grep -o 'Version [0-9.]*')"
for i in "${!names[@]}"; do
  grep -F "\"${metrics[i]}\"" "$work/ncu.csv" | sed 's/.*,"\([0-9,.]*\)"$/\1/; s/,//g' >"$work/${names[i]}"
done
(IFS=$'\t'; echo "launch$IFS${names[*]}")
cd "$work" && paste launch "${names[@]}"
