# Tests of the suite itself.
add_subdirectory(docs)
