add_executable(mutate mutate.cpp)
target_link_libraries(mutate PRIVATE kit)
