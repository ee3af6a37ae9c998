# Needs no OpenCL driver: opencl_test.cpp brings one of its own.
add_gtests(common_tests LABEL unit LIBRARIES common
           SOURCES array_test.cpp file_test.cpp opencl_test.cpp options_test.cpp picture_test.cpp
                   sparse_test.cpp text_test.cpp)

# What every program promises, tried on each solution.
add_gtests(program_tests LABEL programs LIBRARIES common SOURCES patterns_test.cpp program_test.cpp repeat_test.cpp)
set(programs "")
foreach(name IN LISTS COURSE_EXERCISES)
  if(TARGET solution_${name})
    add_dependencies(program_tests solution_${name})
    string(APPEND programs "${name} ")
  endif()
endforeach()
target_compile_definitions(program_tests PRIVATE
  "PROGRAM_NAMES=\"${programs}\""
  "PROGRAM_DIR=\"${PROJECT_BINARY_DIR}/bin/solutions\"")
