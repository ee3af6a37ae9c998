# The _fast solutions beside OpenCV and NPP. Not a test, and not part of `all`:
#   cmake --build build --target peers && build/bin/peers/peers
# docs/performance.md explains the output.

add_library(raw_pictures OBJECT EXCLUDE_FROM_ALL raw_pictures.cpp)
target_link_libraries(raw_pictures PUBLIC common)

add_executable(peers EXCLUDE_FROM_ALL copy.cpp job.cpp main.cpp npp.cpp opencv.cpp solution.cpp)
target_link_libraries(peers PRIVATE raw_pictures checker)
set_target_properties(peers PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin/peers")

foreach(fast_name IN LISTS COURSE_EXERCISES)
  if("fast" IN_LIST ${fast_name}_TRAITS)
    string(REPLACE "_fast" "" plain_name ${fast_name})
    foreach(name ${plain_name} ${fast_name})
      set(solution "${PROJECT_SOURCE_DIR}/solutions/${${name}_FOLDER}")
      add_program(peers_${name} "${solution}/${name}.cpp" "${solution}" peers EXCLUDE_FROM_ALL)
      target_link_libraries(peers_${name} PRIVATE raw_pictures)
      add_dependencies(peers peers_${name})
    endforeach()
  endif()
endforeach()

if(TARGET opencv)
  target_link_libraries(peers PRIVATE opencv)
  target_compile_definitions(peers PRIVATE HAVE_OPENCV)
endif()

find_package(CUDAToolkit 11 QUIET)
if(TARGET CUDA::nppif)
  target_link_libraries(peers PRIVATE
    CUDA::cudart CUDA::nppial CUDA::nppicc CUDA::nppif CUDA::nppig)
  target_compile_definitions(peers PRIVATE HAVE_NPP)
endif()
