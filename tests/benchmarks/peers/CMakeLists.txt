# The solutions of Parts 3 to 5 beside their peers. Not a test, and not part of `all`:
#   cmake --build build --target peers && build/bin/peers/peers
# docs/performance.md explains the output.

add_library(raw_pictures OBJECT EXCLUDE_FROM_ALL raw_pictures.cpp)
target_link_libraries(raw_pictures PUBLIC common)

add_executable(peers EXCLUDE_FROM_ALL blas.cpp copy.cpp job.cpp main.cpp npp.cpp opencv.cpp
               patterns.cpp solution.cpp standard_library.cpp)
target_link_libraries(peers PRIVATE raw_pictures checker)
set_target_properties(peers PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin/peers")

foreach(name IN LISTS COURSE_EXERCISES)
  if(${name}_FOLDER STRLESS 09 OR ${name}_FOLDER STRGREATER 18)  # All but Part 2.
    set(solution "${PROJECT_SOURCE_DIR}/solutions/${${name}_FOLDER}")
    add_program(peers_${name} "${solution}/${name}.cpp" "${solution}" peers EXCLUDE_FROM_ALL)
    target_link_libraries(peers_${name} PRIVATE raw_pictures)
    add_dependencies(peers peers_${name})
  endif()
endforeach()

foreach(library IN ITEMS "OPENBLAS;openblas;cblas.h" "CLBLAST;clblast;clblast_c.h")
  list(POP_FRONT library name file header)
  find_library(${name}_LIBRARY ${file})
  find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${file})
  if(${name}_LIBRARY AND ${name}_INCLUDE_DIR)
    target_link_libraries(peers PRIVATE "${${name}_LIBRARY}")
    target_include_directories(peers SYSTEM PRIVATE "${${name}_INCLUDE_DIR}")
    target_compile_definitions(peers PRIVATE HAVE_${name})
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

# nvcc is called by hand, so that no other build has to look for a CUDA compiler.
if(TARGET CUDA::cusparse AND CUDAToolkit_VERSION VERSION_GREATER_EQUAL 12.4)
  add_custom_command(OUTPUT cuda.o DEPENDS cuda.cu cuda_timing.hpp patterns.hpp job.hpp
                     COMMAND "${CUDAToolkit_NVCC_EXECUTABLE}" -std=c++17 -O2 -arch=native
                             "-I${PROJECT_SOURCE_DIR}" -c "${CMAKE_CURRENT_SOURCE_DIR}/cuda.cu" -o cuda.o)
  target_sources(peers PRIVATE cuda.o)
  target_link_libraries(peers PRIVATE CUDA::cudart CUDA::cublas CUDA::cusparse)
  target_compile_definitions(peers PRIVATE HAVE_CUB)
endif()
