# Timing, and the rules for too_slow and inefficient.
# No test here depends on how long anything takes.
add_gtests(speed_tests LABEL speed LIBRARIES checker
           SOURCES inefficient_test.cpp replay_test.cpp rule_test.cpp tiling_test.cpp turns_test.cpp)
if(TARGET kit)
  target_sources(speed_tests PRIVATE marks_test.cpp)
  target_link_libraries(speed_tests PRIVATE kit)
endif()

add_executable(count_limits count_limits.cpp)
target_link_libraries(count_limits PRIVATE variants)
foreach(name mirror_fast grayscale_fast rotate_fast columnsum_fast sobel_fast convolution_fast)
  add_long_test(count_limits.${name} count_limits ${name})
  set_tests_properties(count_limits.${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

# The test has the checker compile it. It is a target so that compilers and linters see it too.
add_library(replayed OBJECT replayed.cpp)
target_link_libraries(replayed PRIVATE common)
