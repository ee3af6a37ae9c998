# The specs and the judging need nothing that the programs do not. Only the command line and the
# views need CLI11 and nlohmann/json.

file(GLOB spec_sources CONFIGURE_DEPENDS specs/*.cpp)
list(TRANSFORM spec_sources REPLACE ".*/(.*)\\.cpp" "SPEC(\\1)" OUTPUT_VARIABLE spec_names)
list(JOIN spec_names "\n" spec_names)
file(CONFIGURE OUTPUT generated/spec_names.inc CONTENT "${spec_names}\n")

# Students wait for this to compile, and it spends its own time waiting for their programs.
string(REPLACE "-O3" "-O1" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

file(GLOB checker_sources CONFIGURE_DEPENDS
     base/*.cpp cases/*.cpp course/*.cpp running/*.cpp judging/*.cpp)
add_library(checker STATIC ${checker_sources} ${spec_sources})
target_include_directories(checker PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
target_link_libraries(checker PUBLIC common)

include("${PROJECT_SOURCE_DIR}/cmake/Toolchain.cmake")
if(TARGET recorder)
  add_dependencies(checker recorder)
endif()
