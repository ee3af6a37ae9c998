// For a function of a preloaded library that stands in front of another of its name.
#pragma once

#include <dlfcn.h>

// The function that it stands in front of.
#define ORIGINAL(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))
