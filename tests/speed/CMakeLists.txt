# Timing, and the rule for too_slow. No test here depends on how long anything takes.
add_gtests(speed_tests LABEL speed LIBRARIES checker
           SOURCES replay_test.cpp rule_test.cpp tiling_test.cpp turns_test.cpp)
if(TARGET kit)
  target_sources(speed_tests PRIVATE marks_test.cpp)
  target_link_libraries(speed_tests PRIVATE kit)
endif()

# The test has the checker compile it. It is a target so that compilers and linters see it too.
add_library(replayed OBJECT replayed.cpp)
target_link_libraries(replayed PRIVATE common)
