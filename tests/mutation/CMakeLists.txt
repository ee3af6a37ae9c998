# The one file that it needs of the instructor's part, which builds without that part's libraries.
add_executable(mutate mutate.cpp "${PROJECT_SOURCE_DIR}/tutor/instructor/authoring/survivors.cpp")
target_link_libraries(mutate PRIVATE checker)
