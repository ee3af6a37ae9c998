cmake_minimum_required(VERSION 3.22)
project(OpenCLByHand VERSION 1.0.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()

option(CLTUTOR_WERROR "Treat compiler warnings as errors" OFF)
option(CLTUTOR_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(CLTUTOR_FUZZ "Build the libFuzzer targets, with the sanitizers (needs Clang)" OFF)

include(cmake/Dependencies.cmake)
include(cmake/Sanitizers.cmake)
include(cmake/Programs.cmake)

add_subdirectory(common)
add_course_programs()
add_subdirectory(tutor)
add_subdirectory(images/make)

enable_testing()
add_subdirectory(tests)
