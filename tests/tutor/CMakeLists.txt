add_gtests(tutor_tests LABEL unit LIBRARIES checker
           SOURCES course_test.cpp process_test.cpp references_test.cpp seeds_test.cpp)

if(TARGET cltutor)
  add_gtests(command_tests LABEL commands LIBRARIES checker nlohmann_json::nlohmann_json
             SOURCES commands_test.cpp)
  add_dependencies(command_tests cltutor)
endif()
