# The specs and the judging need nothing that the programs do not. Only the command line and
# what it stores need CLI11 and nlohmann/json.

file(GLOB spec_sources CONFIGURE_DEPENDS specs/*.cpp)
list(TRANSFORM spec_sources REPLACE ".*/(.*)\\.cpp" "SPEC(\\1)" OUTPUT_VARIABLE spec_names)
list(JOIN spec_names "\n" spec_names)
file(CONFIGURE OUTPUT generated/spec_names.inc CONTENT "${spec_names}\n")

# Students wait for this to compile, and it spends its own time waiting for their programs.
string(REPLACE "-O3" "-O1" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

file(GLOB checker_sources CONFIGURE_DEPENDS
     base/*.cpp cases/*.cpp course/*.cpp running/*.cpp judging/*.cpp speed/*.cpp views/*.cpp)
list(FILTER checker_sources EXCLUDE REGEX "views/json\\.cpp$")
add_library(checker STATIC ${checker_sources} ${spec_sources})
target_include_directories(checker PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
target_link_libraries(checker PUBLIC common)

include("${PROJECT_SOURCE_DIR}/cmake/Toolchain.cmake")
if(TARGET recorder)
  add_dependencies(checker recorder)
endif()

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
foreach(tool verify skeletons)
  add_executable(${tool} tools/${tool}.cpp)
  target_link_libraries(${tool} PRIVATE checker)
endforeach()

if(NOT CLI11_FOUND OR NOT nlohmann_json_FOUND)
  message(STATUS "The cltutor command is left out: install libcli11-dev and nlohmann-json3-dev")
  return()
endif()

# The instructor's kit, and `pack`. Without libarchive it takes folders only.
file(GLOB kit_sources CONFIGURE_DEPENDS sandbox/*.cpp submissions/*.cpp grading/*.cpp handout/*.cpp)
add_library(kit STATIC ${kit_sources})
target_link_libraries(kit PUBLIC checker PRIVATE nlohmann_json::nlohmann_json)
find_package(LibArchive QUIET)
if(LibArchive_FOUND)
  target_link_libraries(kit PRIVATE LibArchive::LibArchive)
  target_compile_definitions(kit PUBLIC CLTUTOR_HAS_LIBARCHIVE)
endif()

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp student/*.cpp views/json.cpp)
add_executable(cltutor ${cli_sources})
target_link_libraries(cltutor PRIVATE kit CLI11::CLI11 nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
# These only shuffle text, and take several times as long to compile when optimised.
target_compile_options(cltutor PRIVATE -O0)
target_compile_options(kit PRIVATE -O0)
