#!/bin/bash
#SBATCH --job-name=cltutor-grade
#SBATCH --cpus-per-task=4
#SBATCH --mem-per-cpu=2G
#SBATCH --time=02:00:00
#
# Grades a class on a Slurm cluster. From the course folder, with the options of `cltutor grade`:
#
#   job=$(sbatch --parsable --array=1-8 scripts/grade.sbatch SUBMISSIONS --out DIR)
#   sbatch --dependency=afterany:"$job" scripts/grade.sbatch SUBMISSIONS --out DIR
#
# Each task of the array grades one shard. The second job finds the work done, grades whatever a
# task left unfinished, and writes the marks. Every node must see SUBMISSIONS and DIR.
set -euo pipefail

# Not ./cltutor, which would have every task bring the build up to date at once.
cltutor=${CLTUTOR:-build/bin/cltutor}

options=(--jobs "${SLURM_CPUS_PER_TASK:-1}")
if [ -n "${SLURM_ARRAY_TASK_ID:-}" ]; then
  # From the range, so that the array may start at 0 or at 1.
  first=${SLURM_ARRAY_TASK_MIN:?}
  shard=$((SLURM_ARRAY_TASK_ID - first + 1))
  shards=$((SLURM_ARRAY_TASK_MAX - first + 1))
  options+=(--shard "$shard/$shards")
fi
exec "$cltutor" grade "$@" "${options[@]}"
