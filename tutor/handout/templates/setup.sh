#!/bin/bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail
root=${AUTOGRADER_ROOT:-/autograder}
course=$root/source/course

packages=(g++ make cmake libpng-dev ocl-icd-opencl-dev pocl-opencl-icd oclgrind
  libcli11-dev nlohmann-json3-dev libarchive-dev)
if cut -d "|" -f 3 "$course/exercises/course.txt" | grep -qw opencv; then
  packages+=(libopencv-core-dev libopencv-imgproc-dev)
fi
if ! dpkg --status "${packages[@]}" >/dev/null 2>&1; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${packages[@]}"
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
