file(GLOB sources CONFIGURE_DEPENDS *.cpp io/*.cpp)
add_library(common STATIC ${sources})
target_include_directories(common PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(common PUBLIC OpenCL::OpenCL PNG::PNG Iconv::Iconv Threads::Threads)
compile_by_folder(common)
# The peer benchmarks link a PNG reader and writer of their own in place of this object.
set_source_files_properties(io/png.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(common PROPERTIES
  OUTPUT_NAME cltutor_common
  ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/cltutor")
