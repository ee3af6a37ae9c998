# NAME.cpp is the libFuzzer target fuzz_NAME.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(fuzz_${name} "${source}")
  target_link_libraries(fuzz_${name} PRIVATE common)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()

target_link_libraries(fuzz_checker_logs PRIVATE checker)
target_link_libraries(fuzz_source_edits PRIVATE checker)
