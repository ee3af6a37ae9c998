# Tests of the suite itself. None of them reads a student's files.

# Executables that use the checker find the toolchain in ../lib/cltutor.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# A test that is too slow for every run. `./cltutor selftest --long`, or `ctest -C Long`, adds it.
function(add_long_test name)
  add_test(NAME ${name} COMMAND ${ARGN} CONFIGURATIONS Long)
  set_tests_properties(${name} PROPERTIES LABELS long)
endfunction()

foreach(name IN LISTS COURSE_EXERCISES)
  if("fast" IN_LIST ${name}_TRAITS)
    add_test(NAME solution.${name}.cpu COMMAND verify solution ${name} cpu)
    add_test(NAME solution.${name}.gpu COMMAND verify solution ${name} gpu)
    set(solution_tests solution.${name}.cpu solution.${name}.gpu)
  else()
    add_test(NAME solution.${name} COMMAND verify solution ${name})
    set(solution_tests solution.${name})
  endif()
  add_test(NAME skeleton.${name} COMMAND verify skeleton ${name})
  set_tests_properties(${solution_tests} PROPERTIES LABELS solutions SKIP_RETURN_CODE 77)
  set_tests_properties(skeleton.${name} PROPERTIES LABELS skeletons SKIP_RETURN_CODE 77)
endforeach()

add_subdirectory(benchmarks/peers)

# Optimising the tests themselves would only lengthen the build.
add_compile_options(-O0)
add_compile_definitions("SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")

# add_gtests(TARGET LABEL label SOURCES ... LIBRARIES ... [DISCOVERY gtest_discover_tests's options])
include(GoogleTest)
function(add_gtests target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" LABEL "SOURCES;LIBRARIES;DISCOVERY")
  add_executable(${target} ${arg_SOURCES})
  target_link_libraries(${target} PRIVATE ${arg_LIBRARIES} GTest::gtest_main)
  # The time limit only ends a test that waits for ever.
  gtest_discover_tests(${target} DISCOVERY_TIMEOUT 120 NO_PRETTY_VALUES ${arg_DISCOVERY}
                       PROPERTIES LABELS ${arg_LABEL} TIMEOUT 1800)
endfunction()

add_subdirectory(docs)
add_subdirectory(install)
add_subdirectory(proof)

if(GTest_FOUND)
  add_subdirectory(common)
  add_subdirectory(tutor)
  add_subdirectory(applications)
  add_subdirectory(speed)
endif()
if(CLTUTOR_FUZZ)
  add_subdirectory(fuzz)
endif()
if(TARGET kit AND TARGET GTest::gmock AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_subdirectory(grading)
endif()
