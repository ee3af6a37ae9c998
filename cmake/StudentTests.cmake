# One test for each of the student's exercises. In a hand-out they are what plain `ctest` runs.
# Beside the solutions they run only when asked for, with `ctest --preset student`, so that
# half-done work never turns the suite's own tests red.

if(EXISTS "${PROJECT_SOURCE_DIR}/solutions")
  set(only_when_asked CONFIGURATIONS Student)
endif()

foreach(name IN LISTS COURSE_EXERCISES)
  add_test(NAME student.${name} COMMAND verify student ${name} ${only_when_asked})
  set_tests_properties(student.${name} PROPERTIES LABELS student SKIP_RETURN_CODE 77)
endforeach()

# An instructor's own exercises, beside the solutions.
set(CLTUTOR_COURSE "" CACHE PATH "A folder of your own exercises, for the test own.verify")
if(CLTUTOR_COURSE AND TARGET kit)
  add_test(NAME own.verify COMMAND cltutor verify "${CLTUTOR_COURSE}")
endif()
