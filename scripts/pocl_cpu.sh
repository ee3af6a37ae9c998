#!/usr/bin/env bash
# Makes PoCL work on a processor that is newer than its LLVM, as on Ubuntu 22.04. Run it as root.
# usage: pocl_cpu.sh [ICD_FILE LIBRARY_TO_WRITE]
#
# LLVM calls such a processor "generic", PoCL hands that name to Clang, and Clang refuses it.
# PoCL 1.8 has no setting for the name. So this registers, in PoCL's place, a small library that
# loads PoCL and answers its question. Where LLVM knows the processor, that answer stands.
set -euo pipefail
umask 022
icd=${1:-/etc/OpenCL/vendors/pocl.icd}
library=${2:-/usr/local/lib/libcltutor-pocl.so}

pocl=$(<"$icd")
[[ $pocl != "$library" ]] || exit 0
[[ $pocl == /* ]] || pocl=-l:$pocl

c++ -x c++ - -x none -std=c++17 -shared -fPIC -o "$library" -Wl,--no-as-needed "$pocl" -ldl <<'CPP'
#include <dlfcn.h>

#include <cstring>
#include <string_view>

struct StringRef {  // As LLVM lays it out.
  const char* data;
  size_t size;
};

#define HOST_CPU_NAME "_ZN4llvm3sys14getHostCPUNameEv"  // llvm::sys::getHostCPUName()
StringRef host_cpu_name() asm(HOST_CPU_NAME);

StringRef host_cpu_name() {
  const StringRef known = reinterpret_cast<StringRef (*)()>(dlsym(RTLD_NEXT, HOST_CPU_NAME))();
  if (std::string_view(known.data, known.size) != "generic") {
    return known;
  }
  // PoCL picks its built-in functions by these features, and they were compiled for these names.
  // Under an older name, a kernel would pass them its wide vectors in the wrong registers.
  const char* name = __builtin_cpu_supports("avx512f") ? "skylake-avx512"
                     : __builtin_cpu_supports("avx2")  ? "haswell"
                     : __builtin_cpu_supports("avx")   ? "sandybridge"
                                                       : "x86-64";
  return {name, std::strlen(name)};
}
CPP
echo "To undo this, write $(<"$icd") into $icd again."
echo "$library" >"$icd"
