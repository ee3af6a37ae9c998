# The course as a whole: its solutions and skeletons, and includes that run one way.
foreach(tool skeletons verify_course)
  add_executable(${tool} ${tool}.cpp)
  target_link_libraries(${tool} PRIVATE checker)
endforeach()

add_test(NAME floor_plan.holds
  COMMAND "${CMAKE_COMMAND}" "-DTREE=${PROJECT_SOURCE_DIR}" -P "${CMAKE_CURRENT_SOURCE_DIR}/floor_plan.cmake")

set(planted "${CMAKE_CURRENT_BINARY_DIR}/planted")
file(WRITE "${planted}/tutor/running/up.cpp" "#include \"tutor/judging/check.hpp\"\n")
file(WRITE "${planted}/tutor/analysis/runs.cpp" "#include \"tutor/running/program.hpp\"\n")
file(WRITE "${planted}/common/io/up.hpp" "#include \"common/options.hpp\"\n")
add_test(NAME floor_plan.planted_faults
  COMMAND "${CMAKE_COMMAND}" "-DTREE=${planted}" -P "${CMAKE_CURRENT_SOURCE_DIR}/floor_plan.cmake")
set_tests_properties(floor_plan.planted_faults PROPERTIES
  PASS_REGULAR_EXPRESSION "io/up.hpp includes.*runs.cpp includes.*up.cpp includes")
