#!/usr/bin/env bash
# Runs scripts/pocl_cpu.sh on a mock of PoCL, whose LLVM calls the processor $LLVM_SAYS.
# shellcheck source=tests/install/support.sh
source "$(dirname "$0")/support.sh"

c++ -x c++ - -shared -fPIC -o libmock.so <<'CPP'
#include <stdlib.h>
#include <string.h>
struct Name { const char* data; size_t size; };
namespace llvm { namespace sys {
Name getHostCPUName() { return {getenv("LLVM_SAYS"), strlen(getenv("LLVM_SAYS"))}; }
} }
extern "C" const char* target_cpu() { return llvm::sys::getHostCPUName().data; }
CPP
# Opens a driver as the OpenCL loader does.
c++ -x c++ - -o loader -ldl <<'CPP'
#include <dlfcn.h>
#include <stdio.h>
int main(int, char** argv) {
  puts(((const char* (*)())dlsym(dlopen(argv[1], RTLD_LAZY | RTLD_LOCAL), "target_cpu"))());
}
CPP
echo "$work/libmock.so" >pocl.icd

target_cpu() {
  exits 0 env "LLVM_SAYS=$1" ./loader "$(<pocl.icd)"
}

target_cpu generic
says generic
for _ in first again; do
  exits 0 bash "$course/scripts/pocl_cpu.sh" pocl.icd "$work/libnamed.so"
  target_cpu znver2
  says znver2
  target_cpu generic
  never_says generic
  exits 0 c++ -x c++ -fsyntax-only "-march=$output" /dev/null
done
