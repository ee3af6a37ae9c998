include(GoogleTest)

# Optimising the tests themselves would only lengthen the build.
add_compile_options(-O0)

add_executable(misbehave misbehave.cpp)

add_executable(kit_tests commands_test.cpp handout_test.cpp leaks.cpp marks_test.cpp
                         sandbox_test.cpp students_test.cpp submissions_test.cpp)
target_link_libraries(kit_tests PRIVATE kit nlohmann_json::nlohmann_json GTest::gmock GTest::gtest_main)
add_dependencies(kit_tests check_docs cltutor misbehave)
target_compile_definitions(kit_tests PRIVATE
  "CHECK_DOCS=\"$<TARGET_FILE:check_docs>\""
  "CLTUTOR=\"$<TARGET_FILE:cltutor>\""
  "CMAKE=\"${CMAKE_COMMAND}\""
  "COURSE_ROOT=\"${PROJECT_SOURCE_DIR}\""
  "CTEST=\"${CMAKE_CTEST_COMMAND}\""
  "MISBEHAVE=\"$<TARGET_FILE:misbehave>\"")

set(discovery DISCOVERY_TIMEOUT 120 NO_PRETTY_VALUES TEST_PREFIX grading.)
gtest_discover_tests(kit_tests ${discovery} TEST_FILTER "-Long.*" PROPERTIES LABELS grading)

# A discovered test cannot be kept to one configuration, so the long ones are read from the source.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS commands_test.cpp)
file(STRINGS commands_test.cpp long_tests REGEX "^TEST_F\\(Long, ")
list(TRANSFORM long_tests REPLACE "^TEST_F\\(Long, ([A-Za-z]+).*" "Long.\\1")
foreach(test IN LISTS long_tests)
  add_long_test(grading.${test} kit_tests --gtest_filter=${test})
  set_tests_properties(grading.${test} PROPERTIES SKIP_REGULAR_EXPRESSION "\\[  SKIPPED \\]")
endforeach()
