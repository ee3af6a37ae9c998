file(GLOB test_sources CONFIGURE_DEPENDS *_test.cpp)
add_gtests(inspect_tests LABEL inspect LIBRARIES checker nlohmann_json::nlohmann_json
           SOURCES ${test_sources} DISCOVERY TEST_FILTER "-InspectLong.*")
add_dependencies(inspect_tests cltutor)
add_long_test(Inspect.Long inspect_tests --gtest_filter=InspectLong.*)
set_tests_properties(Inspect.Long PROPERTIES SKIP_REGULAR_EXPRESSION "\\[  SKIPPED \\]")
