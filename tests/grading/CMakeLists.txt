add_executable(misbehave misbehave.cpp)

add_gtests(kit_tests LABEL grading LIBRARIES kit nlohmann_json::nlohmann_json GTest::gmock
           SOURCES commands_test.cpp handout_test.cpp leaks.cpp marks_test.cpp released_test.cpp
                   sandbox_test.cpp students_test.cpp submissions_test.cpp
           DISCOVERY TEST_PREFIX grading. TEST_FILTER "-Long.*")
add_dependencies(kit_tests check_docs cltutor misbehave)
target_compile_definitions(kit_tests PRIVATE
  "CHECK_DOCS=\"$<TARGET_FILE:check_docs>\""
  "CLTUTOR=\"$<TARGET_FILE:cltutor>\""
  "CMAKE=\"${CMAKE_COMMAND}\""
  "CTEST=\"${CMAKE_CTEST_COMMAND}\""
  "MISBEHAVE=\"$<TARGET_FILE:misbehave>\"")

# A discovered test cannot be kept to one configuration, so the long ones are read from the source.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS commands_test.cpp)
file(STRINGS commands_test.cpp long_tests REGEX "^TEST_F\\(Long, ")
list(TRANSFORM long_tests REPLACE "^TEST_F\\(Long, ([A-Za-z]+).*" "Long.\\1")
foreach(test IN LISTS long_tests)
  add_long_test(grading.${test} kit_tests --gtest_filter=${test})
  set_tests_properties(grading.${test} PROPERTIES SKIP_REGULAR_EXPRESSION "\\[  SKIPPED \\]")
endforeach()
