# Timing, and the rules for too_slow and inefficient.
# No test here depends on how long anything takes.
add_gtests(speed_tests LABEL speed LIBRARIES variants
           SOURCES count_limits_test.cpp replay_test.cpp rule_test.cpp tiling_test.cpp turns_test.cpp)
if(TARGET kit)
  target_sources(speed_tests PRIVATE marks_test.cpp)
  target_link_libraries(speed_tests PRIVATE kit)
endif()

add_executable(count_kernels count_kernels.cpp)
target_link_libraries(count_kernels PRIVATE variants)

# The test has the checker compile it. It is a target so that compilers and linters see it too.
add_library(replayed OBJECT replayed.cpp)
target_link_libraries(replayed PRIVATE common)
