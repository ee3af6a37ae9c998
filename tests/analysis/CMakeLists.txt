add_gtests(analysis_tests LABEL unit LIBRARIES checker SOURCES records_test.cpp)
