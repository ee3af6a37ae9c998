# The programs and the judging need OpenCL and libpng. Whatever else is missing only switches off
# the part that uses it.

# CMake would pair conda's compiler and libraries with the headers in /usr/include.
set(conda_prefix "$ENV{CONDA_PREFIX}")
cmake_path(IS_PREFIX conda_prefix "${CMAKE_CXX_COMPILER}" compiler_is_condas)
if(conda_prefix AND compiler_is_condas)
  list(APPEND CMAKE_PREFIX_PATH "${conda_prefix}")
endif()

if(APPLE)
  # Some frameworks bundle an old png.h, and Homebrew keeps libarchive out of its main folders.
  set(CMAKE_FIND_FRAMEWORK LAST)
  list(APPEND CMAKE_PREFIX_PATH /opt/homebrew/opt/libarchive /usr/local/opt/libarchive)
endif()

find_package(OpenCL)
find_package(PNG)
if(NOT OpenCL_FOUND OR NOT PNG_FOUND)
  message(FATAL_ERROR "The development files of OpenCL and libpng are needed. Run ./cltutor setup, "
                      "or install ocl-icd-opencl-dev, pocl-opencl-icd and libpng-dev.")
endif()
find_package(Threads REQUIRED)

find_package(CLI11 2 CONFIG QUIET)
find_package(nlohmann_json 3 CONFIG QUIET)
find_package(GTest QUIET)

if(MSVC)
  add_compile_options(/W3 /utf-8 $<$<BOOL:${CLTUTOR_WERROR}>:/WX>)
else()
  # Leaving out an aggregate's last members, to get their defaults, is used throughout.
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                      $<$<BOOL:${CLTUTOR_WERROR}>:-Werror>)
endif()

# Debian's packages of single OpenCV modules have no CMake config file, so look for the files.
find_path(OPENCV_INCLUDE_DIR opencv2/imgproc.hpp PATH_SUFFIXES opencv4)
find_library(OPENCV_CORE_LIBRARY opencv_core)
find_library(OPENCV_IMGPROC_LIBRARY opencv_imgproc)
if(OPENCV_INCLUDE_DIR AND OPENCV_CORE_LIBRARY AND OPENCV_IMGPROC_LIBRARY)
  add_library(opencv INTERFACE IMPORTED)
  target_include_directories(opencv INTERFACE "${OPENCV_INCLUDE_DIR}")
  target_link_libraries(opencv INTERFACE "${OPENCV_IMGPROC_LIBRARY}" "${OPENCV_CORE_LIBRARY}")
else()
  message(STATUS "Exercises that use OpenCV are left out: install libopencv-imgproc-dev")
endif()
