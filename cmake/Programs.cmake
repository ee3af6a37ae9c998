# One program for each line of exercises/course.txt, as a solution and as the student's exercise.

function(add_program target source kernel_dir output_dir)
  cmake_path(GET source STEM name)
  add_executable(${target} ${ARGN} "${source}")
  target_link_libraries(${target} PRIVATE common)
  if("opencv" IN_LIST ${name}_TRAITS)
    target_link_libraries(${target} PRIVATE opencv)
  endif()
  target_compile_definitions(${target} PRIVATE
    "CLTUTOR_KERNEL_DIR=\"${kernel_dir}\""
    "CLTUTOR_SAMPLE_DIR=\"${PROJECT_SOURCE_DIR}/images\"")
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name}
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin/${output_dir}")
endfunction()

# Sets COURSE_EXERCISES to the names, and NAME_FOLDER and NAME_TRAITS for each.
macro(read_course_list)
  set(course_list "${PROJECT_SOURCE_DIR}/exercises/course.txt")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${course_list}")
  file(STRINGS "${course_list}" course_lines REGEX "^[0-9]" ENCODING UTF-8)
  foreach(line IN LISTS course_lines)
    if(line MATCHES "^([0-9]+_([a-z0-9_]+)) *\\|[^|]*\\|([^|]*)\\|")
      list(APPEND COURSE_EXERCISES ${CMAKE_MATCH_2})
      set(${CMAKE_MATCH_2}_FOLDER ${CMAKE_MATCH_1})
      separate_arguments(${CMAKE_MATCH_2}_TRAITS UNIX_COMMAND "${CMAKE_MATCH_3}")
    endif()
  endforeach()
endmacro()

function(add_course_programs)
  # Not part of `all`: a student's half-written file must not break the build of everything else.
  add_custom_target(exercises)
  # Lesson 0 is not in the list: it has no solution, and nothing to check.
  set(hello "${PROJECT_SOURCE_DIR}/exercises/00_hello")
  add_program(exercise_hello "${hello}/hello.cpp" "${hello}" exercises EXCLUDE_FROM_ALL)
  add_dependencies(exercises exercise_hello)

  foreach(name IN LISTS COURSE_EXERCISES)
    if("opencv" IN_LIST ${name}_TRAITS AND NOT TARGET opencv)
      continue()
    endif()

    set(exercise "${PROJECT_SOURCE_DIR}/exercises/${${name}_FOLDER}")
    if(EXISTS "${exercise}/${name}.cpp")
      add_program(exercise_${name} "${exercise}/${name}.cpp" "${PROJECT_SOURCE_DIR}/kernels"
                  exercises EXCLUDE_FROM_ALL)
      add_dependencies(exercises exercise_${name})
    endif()

    set(solution "${PROJECT_SOURCE_DIR}/solutions/${${name}_FOLDER}")
    if(EXISTS "${solution}")
      add_program(solution_${name} "${solution}/${name}.cpp" "${solution}" solutions)
    endif()
  endforeach()
endfunction()

read_course_list()
