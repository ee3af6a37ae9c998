# The tutor's plugin for Oclgrind, built against the Oclgrind that is installed. It lies in
# lib/cltutor, and so is installed, and seen inside the sandbox, with the rest of that folder.

if(NOT OCLGRIND_INCLUDE_DIR OR NOT OCLGRIND_LIBRARY OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  message(STATUS "The GPU model is left out: it needs Linux and liboclgrind-dev")
  return()
endif()

set(simulator_dir "${PROJECT_SOURCE_DIR}/tutor/probes/simulator")
file(GLOB_RECURSE simulator_sources CONFIGURE_DEPENDS "${simulator_dir}/*.cpp")
add_library(simulator MODULE ${simulator_sources})
target_include_directories(simulator PRIVATE "${PROJECT_SOURCE_DIR}" "${simulator_dir}/stand_in")
target_include_directories(simulator SYSTEM PRIVATE "${OCLGRIND_INCLUDE_DIR}" ${OpenCL_INCLUDE_DIRS})
# CMake never passes /usr/include on, and conda's compiler does not look there by itself.
target_compile_options(simulator PRIVATE "-idirafter${OCLGRIND_INCLUDE_DIR}")
# It runs for each instruction of a kernel.
target_compile_options(simulator PRIVATE $<$<CONFIG:Release>:-O1>)
# Oclgrind is built without RTTI, and loads this into programs that have no sanitizer.
target_compile_options(simulator PRIVATE -fno-rtti -fno-sanitize=all)
set_source_files_properties("${simulator_dir}/internals.cpp"
                            PROPERTIES COMPILE_OPTIONS -fno-access-control)
# Oclgrind keeps pointers to its functions after a context has unloaded it.
target_link_options(simulator PRIVATE -fno-sanitize=all LINKER:-z,nodelete)
# It passes Oclgrind strings and containers, so it needs the C++ library that Oclgrind has.
target_compile_options(simulator PRIVATE $<$<CXX_COMPILER_ID:Clang>:-stdlib=libstdc++>)
target_link_options(simulator PRIVATE $<$<CXX_COMPILER_ID:Clang>:-stdlib=libstdc++>)
target_link_libraries(simulator PRIVATE "${OCLGRIND_LIBRARY}" ${CMAKE_DL_LIBS})
compile_by_folder(simulator)
set_target_properties(simulator PROPERTIES
  OUTPUT_NAME cltutor_simulator
  LIBRARY_OUTPUT_DIRECTORY "${CLTUTOR_LIBRARY_DIR}"
  CXX_VISIBILITY_PRESET hidden)
add_dependencies(checker simulator)
