add_gtests(analysis_tests LABEL unit LIBRARIES checker SOURCES findings_test.cpp records_test.cpp)
