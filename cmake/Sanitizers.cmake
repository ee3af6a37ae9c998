# What CLTUTOR_SANITIZE and CLTUTOR_FUZZ add to every target. The first finding ends the program.

if(CLTUTOR_SANITIZE OR CLTUTOR_FUZZ)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -g1 -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

if(CLTUTOR_FUZZ)
  if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    message(FATAL_ERROR "CLTUTOR_FUZZ needs Clang. Configure a new build folder with "
                        "-DCMAKE_CXX_COMPILER=clang++.")
  endif()
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
