# Exercises 9 to 17: their files, their references, and what they promise beyond their specs.
include(GoogleTest)
add_compile_options(-O0)
add_compile_definitions("SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")

add_executable(application_unit_tests displays_test.cpp frames_test.cpp references_test.cpp)
target_link_libraries(application_unit_tests PRIVATE checker GTest::gtest_main)
gtest_discover_tests(application_unit_tests DISCOVERY_TIMEOUT 120 PROPERTIES LABELS unit)

if(NOT TARGET solution_video)
  return()
endif()

add_executable(application_tests images_test.cpp video_test.cpp)
add_dependencies(application_tests solution_opticalflow solution_raycast solution_resize
                 solution_merge solution_video)
target_link_libraries(application_tests PRIVATE checker GTest::gtest_main)
target_compile_definitions(application_tests PRIVATE
  "PROGRAM_DIR=\"${PROJECT_BINARY_DIR}/bin/solutions\"")
if(TARGET opencv)
  target_sources(application_tests PRIVATE opencv_kernel_test.cpp)
  target_link_libraries(application_tests PRIVATE opencv)
endif()
gtest_discover_tests(application_tests DISCOVERY_TIMEOUT 120 PROPERTIES LABELS programs)
