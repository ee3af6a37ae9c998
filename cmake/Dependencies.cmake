# The programs and the judging need OpenCL and libpng. Whatever else is missing only switches off
# the part that uses it.

# CMake would pair conda's compiler and libraries with the headers in /usr/include.
set(conda_prefix "$ENV{CONDA_PREFIX}")
cmake_path(IS_PREFIX conda_prefix "${CMAKE_CXX_COMPILER}" compiler_is_condas)
if(conda_prefix AND compiler_is_condas)
  list(APPEND CMAKE_PREFIX_PATH "${conda_prefix}")
endif()

if(APPLE)
  # Some frameworks bundle an old png.h, and Homebrew keeps two libraries out of its main folders.
  set(CMAKE_FIND_FRAMEWORK LAST)
  list(APPEND CMAKE_PREFIX_PATH /opt/homebrew/opt/libarchive /usr/local/opt/libarchive
       /opt/homebrew/opt/icu4c /usr/local/opt/icu4c)
endif()

find_package(OpenCL)
find_package(PNG)
if(NOT OpenCL_FOUND OR NOT PNG_FOUND)
  message(FATAL_ERROR "The development files of OpenCL and libpng are needed. Run ./cltutor setup, "
                      "or install ocl-icd-opencl-dev, pocl-opencl-icd and libpng-dev.")
endif()
find_package(Iconv REQUIRED)  # Part of the C library, except on macOS and Windows.
find_package(Threads REQUIRED)

find_package(CLI11 2 CONFIG QUIET)
find_package(nlohmann_json 3 CONFIG QUIET)
find_package(OpenSSL QUIET COMPONENTS Crypto)
find_package(ICU QUIET COMPONENTS i18n uc data)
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

# The system's Oclgrind comes first, then the copy that scripts/oclgrind.sh makes.
set(oclgrind_copies "$ENV{XDG_DATA_HOME}" "$ENV{HOME}/.local/share" /usr/local/lib)
list(TRANSFORM oclgrind_copies APPEND /cltutor-oclgrind/usr)
find_path(OCLGRIND_INCLUDE_DIR oclgrind/Plugin.h PATHS ${oclgrind_copies} PATH_SUFFIXES include)
# With conda's compiler, CMake does not know Debian's name for the folder.
find_library(OCLGRIND_LIBRARY oclgrind PATHS ${oclgrind_copies} PATH_SUFFIXES
             "lib/${CMAKE_LIBRARY_ARCHITECTURE}" "lib/${CMAKE_SYSTEM_PROCESSOR}-linux-gnu")
