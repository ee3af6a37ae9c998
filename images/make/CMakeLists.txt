# The programs that made the samples in images/: NAME.cpp is the target make_NAME.
file(GLOB makers CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS makers)
  cmake_path(GET source STEM name)
  add_executable(make_${name} EXCLUDE_FROM_ALL "${source}")
  target_link_libraries(make_${name} PRIVATE common)
endforeach()
