# The tutor compiles students' programs itself. lib/cltutor holds what it needs for that: common/'s
# headers and library, the recorder, and toolchain.txt, which says how this build would compile.
# The probe, with which it tries devices and the simulator, lies there too, and so does the replayer.

set(CLTUTOR_LIBRARY_DIR "${PROJECT_BINARY_DIR}/lib/cltutor")

file(GLOB_RECURSE common_headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
     "${PROJECT_SOURCE_DIR}/common/*.hpp")
foreach(header IN LISTS common_headers)
  configure_file("${PROJECT_SOURCE_DIR}/${header}" "${CLTUTOR_LIBRARY_DIR}/include/${header}" COPYONLY)
endforeach()

set(toolchain "version ${PROJECT_VERSION}\ncompiler ${CMAKE_CXX_COMPILER}\n")

# One line for each flag, as a path may hold spaces.
macro(add_to_toolchain key)
  foreach(flag ${ARGN})
    string(APPEND toolchain "${key} ${flag}\n")
  endforeach()
endmacro()

# What a program must share with common/'s library to link: CXX="ccache g++", or -stdlib=libc++.
separate_arguments(command_words UNIX_COMMAND "${CMAKE_CXX_COMPILER_ARG1}")
separate_arguments(library_choices UNIX_COMMAND "${CMAKE_CXX_FLAGS}")
list(FILTER library_choices INCLUDE REGEX "^-stdlib=|^-D_GLIBCXX_(USE_CXX11_ABI|DEBUG)")
add_to_toolchain(argument ${command_words} ${library_choices})

# So that a host variable without a value is never 0 by luck. GCC has this from version 12.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-ftrivial-auto-var-init=pattern COMPILER_FILLS_VARIABLES)
if(COMPILER_FILLS_VARIABLES)
  add_to_toolchain(check -ftrivial-auto-var-init=pattern)
endif()

set(include_dirs ${OpenCL_INCLUDE_DIRS} ${PNG_INCLUDE_DIRS})
list(REMOVE_DUPLICATES include_dirs)
list(REMOVE_ITEM include_dirs ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
list(TRANSFORM include_dirs PREPEND -I)
add_to_toolchain(compile ${include_dirs})
if(APPLE AND CMAKE_OSX_SYSROOT)
  add_to_toolchain(compile -isysroot "${CMAKE_OSX_SYSROOT}")
endif()

foreach(library IN LISTS OpenCL_LIBRARIES PNG_LIBRARIES Iconv_LIBRARIES)
  cmake_path(GET library PARENT_PATH folder)
  if(library MATCHES "\\.framework$")
    add_to_toolchain(link -framework OpenCL)
  elseif(folder IN_LIST CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES)
    add_to_toolchain(link "${library}")
  else()
    add_to_toolchain(link "${library}" "-Wl,-rpath,${folder}")
  endif()
endforeach()

include("${CMAKE_CURRENT_LIST_DIR}/Recorder.cmake")

add_executable(probe "${PROJECT_SOURCE_DIR}/tutor/cli/tools/probe.cpp")
target_link_libraries(probe PRIVATE common)
set_target_properties(probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CLTUTOR_LIBRARY_DIR}")

if(TARGET opencv)
  get_target_property(opencv_include_dirs opencv INTERFACE_INCLUDE_DIRECTORIES)
  get_target_property(opencv_libraries opencv INTERFACE_LINK_LIBRARIES)
  list(TRANSFORM opencv_include_dirs PREPEND -isystem)
  add_to_toolchain(opencv ${opencv_include_dirs} ${opencv_libraries})
endif()

file(GENERATE OUTPUT "${CLTUTOR_LIBRARY_DIR}/toolchain.txt" CONTENT "${toolchain}")
# Relative to that folder, or absolute. An installed copy gets one of its own.
file(GENERATE OUTPUT "${CLTUTOR_LIBRARY_DIR}/course-root.txt" CONTENT "${PROJECT_SOURCE_DIR}\n")
