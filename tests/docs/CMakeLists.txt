add_executable(check_docs check_docs.cpp markdown.cpp ../../tutor/base/text.cpp)
target_link_libraries(check_docs PRIVATE common)

add_test(NAME docs.links_and_quotations COMMAND check_docs "${PROJECT_SOURCE_DIR}")
add_test(NAME docs.planted_faults
  COMMAND "${CMAKE_COMMAND}" "-DCHECK_DOCS=$<TARGET_FILE:check_docs>"
          "-DTREE=${CMAKE_CURRENT_BINARY_DIR}/planted"
          -P "${CMAKE_CURRENT_SOURCE_DIR}/planted_faults.cmake")
set_tests_properties(docs.links_and_quotations docs.planted_faults PROPERTIES LABELS docs)
