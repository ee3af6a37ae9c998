#!/usr/bin/env bash
# doctor.sh CASE: breaks one thing about the machine, and expects doctor to name it.
# shellcheck source=tests/install/support.sh
source "$(dirname "$0")/support.sh"

copy_tutor tutor
mkdir -m 755 vendors
doctor=("$work/tutor/bin/cltutor" doctor)
unset CLTUTOR_DEVICE OCL_ICD_FILENAMES

choose_drivers() {
  ! ldd "${doctor[0]}" | grep 'cuda.*libOpenCL' || skip "CUDA's loader chooses its own drivers"
  export OCL_ICD_VENDORS=$work/vendors
}

only_pocl() {
  cp "${CONDA_PREFIX:-}/etc/OpenCL/vendors/pocl.icd" vendors/ ||
    cp /etc/OpenCL/vendors/pocl.icd vendors/ || skip "PoCL is not installed"
  chmod a+r vendors/pocl.icd
  choose_drivers
}

case_ready() {
  only_pocl
  exits 0 "${as_user[@]}" "${doctor[@]}"
  says "ok device 0:"
  says "This machine is ready"
  never_says "problem"
  never_says "loops short"
}

case_no_driver() {
  choose_drivers
  exits 1 "${as_user[@]}" "${doctor[@]}"
  says "No OpenCL device was found"
  says "pocl-opencl-icd"
  says "OCL_ICD_VENDORS is set"
}

case_broken_driver() {
  choose_drivers
  echo libuninstalled.so >vendors/old.icd
  exits 1 "${doctor[@]}"
  says "old.icd names a driver that cannot be loaded"
}

case_no_cache() {
  only_pocl
  chmod 555 home
  exits 1 "${as_user[@]}" "${doctor[@]}"
  says "PoCL cannot write its cache in $work/home/.cache"
  never_says "The loader needs a driver"
  exits 0 "${as_user[@]}" "POCL_CACHE_DIR=$work/cache" "${doctor[@]}"
}

# As a run under sudo leaves it.
case_read_only_cache() {
  only_pocl
  mkdir -p home/.cache/pocl/kcache
  chmod -R 555 home
  exits 1 "${as_user[@]}" "${doctor[@]}"
  says "PoCL cannot write its cache in $work/home/.cache"
}

# As where the .tar.gz is unpacked without the development packages.
case_no_headers() {
  only_pocl
  echo "compile -nostdinc" >>tutor/lib/cltutor/toolchain.txt
  exits 1 "${as_user[@]}" "${doctor[@]}"
  says "It cannot build an OpenCL program"
}

# As PoCL 1.8 fails on Ubuntu 22.04.
case_unknown_cpu() {
  only_pocl
  c++ -x c++ - -shared -fPIC -o libfailing.so <<'CPP'
#include <cstdio>
extern "C" int clBuildProgram() {
  std::fputs("error: unknown target CPU 'generic'\n", stderr);
  return -11;
}
CPP
  exits 1 env "LD_PRELOAD=$work/libfailing.so" "${doctor[@]}"
  says "This processor is newer than PoCL's compiler"
  says "scripts/pocl_cpu.sh"
}

# Mesa's driver need only be installed, not registered.
case_llvmpipe() {
  choose_drivers
  /sbin/ldconfig -p | grep -F libRusticlOpenCL.so.1 || skip "Mesa's rusticl is not installed"
  echo libRusticlOpenCL.so.1 >vendors/rusticl.icd
  unset RUSTICL_ENABLE RUSTICL_DEVICE_TYPE
  export HOME=$work/home
  exits 1 "${doctor[@]}"
  says "No OpenCL device was found"
  export RUSTICL_ENABLE=llvmpipe
  exits 0 "${doctor[@]}"
  says "cuts a work-item's loops short after 65535 rounds"
  exits 1 "${doctor[0]}" check --solutions sobel_fast
  says "The cause may be this driver"
  export RUSTICL_DEVICE_TYPE=gpu
  exits 0 "${doctor[0]}" check --solutions sobel_fast
  says "sobel_fast: passed (the GPU kernel)"
  says "The CPU kernel was not judged"
}

case_wsl() {
  needs_bubblewrap
  only_pocl
  echo 5.15.0-microsoft-standard-WSL2 >osrelease
  exits 0 bwrap --dev-bind / / --ro-bind osrelease /proc/sys/kernel/osrelease "${doctor[@]}"
  says "No GPU is visible under WSL"
}

"case_$1"
