// Everything the programs share. None of it creates, enqueues or releases an OpenCL object:
// those calls are yours.
//
// To know what your program calls, read check, device and kernel, each .hpp and then its .cpp: some
// 300 lines. The rest parses command lines and files, and its headers say all that you need.
#pragma once

#include <cstdio>
#include <string>
#include <vector>

#include "common/check.hpp"
#include "common/device.hpp"
#include "common/io/array.hpp"
#include "common/io/picture.hpp"
#include "common/kernel.hpp"
#include "common/opencl.hpp"
#include "common/options.hpp"
