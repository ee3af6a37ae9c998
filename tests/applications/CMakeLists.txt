# Exercises 9 to 17: their files, their references, and what they promise beyond their specs.
add_gtests(application_unit_tests LABEL unit LIBRARIES checker
           SOURCES displays_test.cpp frames_test.cpp references_test.cpp)

add_gtests(application_tests LABEL programs LIBRARIES checker SOURCES images_test.cpp video_test.cpp)
add_dependencies(application_tests solution_opticalflow solution_raycast solution_resize
                 solution_merge solution_video)
target_compile_definitions(application_tests PRIVATE
  "PROGRAM_DIR=\"${PROJECT_BINARY_DIR}/bin/solutions\"")
if(TARGET opencv)
  target_sources(application_tests PRIVATE opencv_kernel_test.cpp)
  target_link_libraries(application_tests PRIVATE opencv)
endif()
