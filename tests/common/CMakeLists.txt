include(GoogleTest)

# Optimising the tests themselves would only lengthen the build.
if(NOT MSVC)
  add_compile_options(-O0)
endif()

# Needs no OpenCL driver: opencl_test.cpp brings one of its own.
add_executable(common_tests array_test.cpp file_test.cpp opencl_test.cpp options_test.cpp
                            picture_test.cpp text_test.cpp)
target_link_libraries(common_tests PRIVATE common GTest::gtest_main)
gtest_discover_tests(common_tests DISCOVERY_TIMEOUT 120 PROPERTIES LABELS unit)

if(NOT TARGET solution_mirror)
  return()
endif()

# What every program promises, tried on each solution.
add_executable(program_tests program_test.cpp repeat_test.cpp)
set(programs "")
foreach(name IN LISTS COURSE_EXERCISES)
  if(TARGET solution_${name})
    add_dependencies(program_tests solution_${name})
    string(APPEND programs "${name} ")
  endif()
endforeach()
target_link_libraries(program_tests PRIVATE common GTest::gtest_main)
target_compile_definitions(program_tests PRIVATE
  "PROGRAM_NAMES=\"${programs}\""
  "PROGRAM_DIR=\"${PROJECT_BINARY_DIR}/bin/solutions\"")
gtest_discover_tests(program_tests DISCOVERY_TIMEOUT 120 NO_PRETTY_VALUES
                     PROPERTIES LABELS programs)
