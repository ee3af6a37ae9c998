// Everything the programs share. None of it creates, enqueues or releases an OpenCL object:
// those calls are yours.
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
