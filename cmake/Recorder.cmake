# The recorder, compiled once and linked twice: into an archive for exercises, and into a library
# that is preloaded into any other program. And the replayer, which runs the launches that it saves.

# It needs a linker that can wrap calls, and a 64-bit Linux. Apple's linker cannot.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
  return()
endif()

set(recorder_dir "${PROJECT_SOURCE_DIR}/tutor/probes/recorder")
file(GLOB recorder_sources CONFIGURE_DEPENDS "${recorder_dir}/*.cpp")
file(GLOB linked_sources CONFIGURE_DEPENDS "${recorder_dir}/linked/*.cpp")
file(GLOB preloaded_sources CONFIGURE_DEPENDS "${recorder_dir}/preloaded/*.cpp")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${recorder_sources} ${linked_sources})
set(wrapped main)
foreach(source IN LISTS recorder_sources linked_sources)
  file(READ "${source}" text)
  string(REGEX MATCHALL "\nWRAP(_HEAP)?\\([a-z_*]+, [A-Za-z0-9_]+|\nWRAP_COUNTING\\([A-Za-z]+" names "${text}")
  list(TRANSFORM names REPLACE "^.*[ (]" "")
  list(APPEND wrapped ${names})
endforeach()
list(TRANSFORM wrapped PREPEND "-Wl,--wrap=" OUTPUT_VARIABLE wrap_flags)
add_to_toolchain(recorder ${wrap_flags})

add_library(recording OBJECT ${recorder_sources})
add_library(recorder STATIC ${linked_sources} $<TARGET_OBJECTS:recording>)
add_library(preloaded_recorder MODULE ${preloaded_sources} $<TARGET_OBJECTS:recording>)
foreach(target recording recorder preloaded_recorder)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}" ${OpenCL_INCLUDE_DIRS})
  # It goes into programs that have no sanitizer.
  target_compile_options(${target} PRIVATE -fno-sanitize=all)
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    OUTPUT_NAME cltutor_recorder
    ARCHIVE_OUTPUT_DIRECTORY "${CLTUTOR_LIBRARY_DIR}"
    LIBRARY_OUTPUT_DIRECTORY "${CLTUTOR_LIBRARY_DIR}")
endforeach()
compile_by_folder(recording)
compile_by_folder(recorder)
compile_by_folder(preloaded_recorder)

list(FILTER wrapped INCLUDE REGEX "^cl")
list(TRANSFORM wrapped REPLACE "(.+)" "LINKER:--defsym=\\1=__wrap_\\1" OUTPUT_VARIABLE aliases)
target_compile_options(preloaded_recorder PRIVATE -O2) # For dlopen's tail call.
# With a C++ library of its own, as the program may need a newer one than ours, as under conda.
target_link_options(preloaded_recorder PRIVATE -fno-sanitize=all -static-libstdc++ ${aliases}
                    "LINKER:--version-script=${recorder_dir}/preloaded/exports.map")
target_link_libraries(preloaded_recorder PRIVATE ${OpenCL_LIBRARIES} ${CMAKE_DL_LIBS})

add_executable(replayer "${PROJECT_SOURCE_DIR}/tutor/probes/replayer/main.cpp" $<TARGET_OBJECTS:recording>)
list(FILTER wrap_flags INCLUDE REGEX "=cl")
target_link_libraries(replayer PRIVATE common ${CMAKE_DL_LIBS} ${wrap_flags})
set_target_properties(replayer PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CLTUTOR_LIBRARY_DIR}")
