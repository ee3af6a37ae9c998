foreach(program one_launch run_launches time_launches)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE common)
endforeach()

add_gtests(model_tests LABEL model LIBRARIES checker nlohmann_json::nlohmann_json
           SOURCES command_test.cpp hardware_test.cpp)
add_dependencies(model_tests cltutor one_launch run_launches)
target_compile_definitions(model_tests PRIVATE
  "CLTUTOR=\"$<TARGET_FILE:cltutor>\""
  "ONE_LAUNCH=\"$<TARGET_FILE:one_launch>\""
  "RUN_LAUNCHES=\"$<TARGET_FILE:run_launches>\"")
