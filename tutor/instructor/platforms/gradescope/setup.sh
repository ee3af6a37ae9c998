#!/bin/bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail
root=${AUTOGRADER_ROOT:-/autograder}
course=$root/source/course

packages=(g++ make cmake libpng-dev ocl-icd-opencl-dev pocl-opencl-icd
  libcli11-dev nlohmann-json3-dev libssl-dev libicu-dev libarchive-dev)
# What the chosen exercises need besides.
mapfile -t -O "${#packages[@]}" packages <"$root/source/packages.txt"

export DEBIAN_FRONTEND=noninteractive
install=(apt-get install -y --no-install-recommends)
if ! dpkg --status "${packages[@]}" oclgrind liboclgrind-dev >/dev/null 2>&1; then
  apt-get update
  "${install[@]}" "${packages[@]}"
  # Without it, grading refuses only a rubric that gives marks for memory safety, and says so.
  "${install[@]}" oclgrind liboclgrind-dev || bash "$course/scripts/oclgrind.sh" || true
fi

# Ubuntu 22.04's PoCL knows no newer processor. Submissions run on other machines than this script.
if dpkg --compare-versions "$(dpkg-query --show --showformat '${Version}' pocl-opencl-icd)" lt 3; then
  bash "$course/scripts/pocl_cpu.sh"
fi

cmake -S "$course" -B "$course/build"
cmake --build "$course/build" --target cltutor --parallel 2

# Students' programs are compiled against lib/, so it must lie outside the closed source folder.
mkdir -p "$root/tutor/bin" "$root/tutor/lib"
cp "$course/build/bin/cltutor" "$root/tutor/bin/"
cp -R "$course/build/lib/cltutor" "$root/tutor/lib/"
echo "$course" >"$root/tutor/lib/cltutor/course-root.txt"
chmod -R a+rX "$root/tutor/lib"
rm -rf "$course/build"

# The solutions are checked once, here, and not in each student's ten minutes.
"$root/source/run_autograder" --solutions
