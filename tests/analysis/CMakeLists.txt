add_gtests(analysis_tests LABEL unit LIBRARIES checker
           SOURCES edits_test.cpp findings_test.cpp records_test.cpp schedule_test.cpp)
