# Three libraries, each on top of the last. docs/architecture.md has the floor plan.
#
#   checker  judges programs, and needs nothing that they do not
#   desk     the rest of what a student uses, with the libraries that it takes
#   kit      the instructor's part, which a hand-out does not hold

file(GLOB spec_sources CONFIGURE_DEPENDS course/specs/*.cpp)
list(TRANSFORM spec_sources REPLACE ".*/(.*)\\.cpp" "SPEC(\\1)" OUTPUT_VARIABLE spec_names)
list(JOIN spec_names "\n" spec_names)
file(CONFIGURE OUTPUT generated/spec_names.inc CONTENT "${spec_names}\n")

# Students wait for this to compile, and it spends its own time waiting for their programs.
string(REPLACE "-O3" "-Og" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

file(GLOB checker_sources CONFIGURE_DEPENDS base/*.cpp report/*.cpp running/*.cpp analysis/*/*.cpp
     course/*.cpp course/*/*.cpp judging/*.cpp judging/*/*.cpp)
list(FILTER checker_sources EXCLUDE REGEX "base/archive\\.cpp$")
add_library(checker STATIC ${checker_sources})
target_include_directories(checker PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
target_link_libraries(checker PUBLIC common)
compile_by_folder(checker)
precompile_standard_headers(checker)

include("${PROJECT_SOURCE_DIR}/cmake/Toolchain.cmake")
add_dependencies(checker probe)
if(TARGET recorder)
  add_dependencies(checker recorder preloaded_recorder replayer)
endif()
include("${PROJECT_SOURCE_DIR}/cmake/Simulator.cmake")

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
add_executable(verify cli/tools/verify.cpp)
target_link_libraries(verify PRIVATE checker)

if(NOT CLI11_FOUND OR NOT nlohmann_json_FOUND OR NOT OpenSSL_FOUND)
  message(STATUS "The cltutor command is left out: install libcli11-dev, nlohmann-json3-dev and "
                 "libssl-dev")
  return()
endif()

# The rest only shuffles text, and takes several times as long to compile when optimised.
add_compile_options(-O0)

file(GLOB desk_sources CONFIGURE_DEPENDS base/archive.cpp report/documents/*.cpp student/*.cpp)
add_library(desk STATIC ${desk_sources})
target_link_libraries(desk PUBLIC checker nlohmann_json::nlohmann_json PRIVATE OpenSSL::Crypto)
# As one: most of its time goes on nlohmann/json, which both folders use.
set_target_properties(desk PROPERTIES UNITY_BUILD ${CLTUTOR_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
find_package(LibArchive QUIET)
if(LibArchive_FOUND)
  target_link_libraries(desk PRIVATE LibArchive::LibArchive)
  target_compile_definitions(desk PUBLIC CLTUTOR_HAS_LIBARCHIVE)
endif()

file(GLOB command_sources CONFIGURE_DEPENDS cli/*.cpp)
add_library(commands OBJECT ${command_sources})
target_link_libraries(commands PUBLIC desk CLI11::CLI11 ${CMAKE_DL_LIBS})
compile_by_folder(commands)
# CLI11 takes longer than all the commands together, and an edit to one should not wait for it.
set_source_files_properties(cli/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(cltutor)
target_link_libraries(cltutor PRIVATE commands)
set(without_kit cli/tools/no_instructor_commands.cpp)

file(GLOB kit_sources CONFIGURE_DEPENDS base/sandbox/*.cpp instructor/*/*.cpp)
if(kit_sources AND ICU_FOUND)
  add_library(kit STATIC ${kit_sources})
  target_link_libraries(kit PUBLIC desk PRIVATE ICU::i18n ICU::uc ICU::data)
  compile_by_folder(kit)
  file(GLOB kit_commands CONFIGURE_DEPENDS cli/instructor/*.cpp)
  target_sources(cltutor PRIVATE ${kit_commands})
  target_link_libraries(cltutor PRIVATE kit)
  compile_by_folder(cltutor)
else()
  target_sources(cltutor PRIVATE ${without_kit})
  if(kit_sources)
    message(STATUS "The instructor's commands are left out: install libicu-dev")
    target_compile_definitions(cltutor PRIVATE CLTUTOR_LACKS_ICU)
  endif()
endif()

# What the ./cltutor script builds until an instructor's command is first used.
add_executable(cltutor-student EXCLUDE_FROM_ALL ${without_kit})
target_link_libraries(cltutor-student PRIVATE commands)
