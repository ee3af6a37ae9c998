# Tests of the suite itself.
add_subdirectory(docs)

if(GTest_FOUND)
  add_subdirectory(common)
  add_subdirectory(applications)
endif()
if(CLTUTOR_FUZZ)
  add_subdirectory(fuzz)
endif()
