# Students wait for the first build, and most of a file's time goes on the templates that its
# neighbours use too. So the files of one folder are compiled as one, which means that their
# file-local names must differ. An edit compiles that one folder again.

option(CLTUTOR_UNITY_BUILD "Compile each folder as one file, with precompiled headers" ON)

function(compile_by_folder target)
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ${CLTUTOR_UNITY_BUILD}
    UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
    string(MAKE_C_IDENTIFIER "${folder}" group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# It pays only in a target of many folders.
function(precompile_standard_headers target)
  if(CLTUTOR_UNITY_BUILD)
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <atomic> <chrono> <cmath>
      <filesystem> <functional> <map> <memory> <mutex> <numeric> <optional> <set> <sstream> <string>
      <vector>)
  endif()
endfunction()
