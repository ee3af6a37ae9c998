add_gtests(tutor_tests LABEL unit LIBRARIES checker
           SOURCES comparison_test.cpp course_test.cpp halves_test.cpp process_test.cpp
                   pattern_references_test.cpp references_test.cpp seeds_test.cpp wrap_test.cpp)

# These compile and run programs, which a build with the sanitizers cannot.
add_gtests(one_pass_tests LABEL solutions LIBRARIES checker SOURCES one_pass_test.cpp)

if(TARGET cltutor)
  add_gtests(command_tests LABEL commands LIBRARIES checker nlohmann_json::nlohmann_json
             SOURCES commands_test.cpp editors_test.cpp DISCOVERY TEST_FILTER "-*ProjectLesson*")
  add_long_test(Commands.ProjectLesson command_tests --gtest_filter=*ProjectLesson*)
  add_dependencies(command_tests cltutor solution_mirror_fast)
endif()
