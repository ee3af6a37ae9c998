# Timing, and the rule for too_slow. No test here depends on how long anything takes.
include(GoogleTest)
add_compile_options(-O0)

add_executable(speed_tests replay_test.cpp rule_test.cpp tiling_test.cpp turns_test.cpp)
target_link_libraries(speed_tests PRIVATE checker GTest::gtest_main)
if(TARGET kit)
  target_sources(speed_tests PRIVATE marks_test.cpp)
  target_link_libraries(speed_tests PRIVATE kit)
endif()
gtest_discover_tests(speed_tests DISCOVERY_TIMEOUT 120 PROPERTIES LABELS unit)

# The test has the checker compile it. It is a target so that compilers and linters see it too.
add_library(replayed OBJECT replayed.cpp)
target_link_libraries(replayed PRIVATE common)
