add_executable(misbehave misbehave.cpp)
foreach(device recorded_device small_gpu)
  add_library(${device} MODULE ${device}.cpp)
  target_include_directories(${device} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_link_libraries(${device} PRIVATE OpenCL::OpenCL ${CMAKE_DL_LIBS})
endforeach()

file(GLOB test_sources CONFIGURE_DEPENDS *_test.cpp)
add_gtests(kit_tests LABEL grading LIBRARIES kit variants nlohmann_json::nlohmann_json GTest::gmock
           SOURCES ${test_sources} leaks.cpp
           DISCOVERY TEST_PREFIX grading. TEST_FILTER "-Long.*")
add_dependencies(kit_tests check_docs cltutor misbehave recorded_device small_gpu)
target_compile_definitions(kit_tests PRIVATE
  "CHECK_DOCS=\"$<TARGET_FILE:check_docs>\""
  "CLTUTOR=\"$<TARGET_FILE:cltutor>\""
  "CMAKE=\"${CMAKE_COMMAND}\""
  "CTEST=\"${CMAKE_CTEST_COMMAND}\""
  "RECORDED_DEVICE=\"$<TARGET_FILE:recorded_device>\""
  "SMALL_GPU=\"$<TARGET_FILE:small_gpu>\""
  "MISBEHAVE=\"$<TARGET_FILE:misbehave>\"")

# A discovered test cannot be kept to one configuration, so the long ones are read from the source.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${test_sources})
foreach(source IN LISTS test_sources)
  file(STRINGS ${source} found REGEX "^TEST_F\\(Long, ")
  list(APPEND long_tests ${found})
endforeach()
list(TRANSFORM long_tests REPLACE "^TEST_F\\(Long, ([A-Za-z]+).*" "Long.\\1")
foreach(test IN LISTS long_tests)
  add_long_test(grading.${test} kit_tests --gtest_filter=${test})
  set_tests_properties(grading.${test} PROPERTIES SKIP_REGULAR_EXPRESSION "\\[  SKIPPED \\]")
endforeach()

foreach(example IN ITEMS mandelbrot median nbody)
  add_long_test(example.${example} cltutor verify "${PROJECT_SOURCE_DIR}/examples/${example}")
endforeach()
