# cmake -DTREE=DIR -P floor_plan.cmake: fails if a file includes what its folder may not use.
cmake_minimum_required(VERSION 3.22)

# From the bottom up. A folder uses itself and those before it.
set(floors common/io common tutor/base tutor/report tutor/probes tutor/running tutor/analysis
           tutor/course tutor/judging tutor/student tutor/instructor tutor/cli)
# Pairs of patterns: files that match the first include none that match the second.
set(walls
  "^tutor/analysis/" "^tutor/running/(program|capture|call_locator|simulator|compiler|settings|devices|installation)"
  "^tutor/(base/[^/]*$|judging|student|cli/[^/]*$|cli/tools)"
  "^tutor/(instructor|cli/instructor|base/sandbox)/")

function(floor_of path result)
  set(floor 0)
  foreach(folder IN LISTS floors)
    if(path MATCHES "^${folder}/")
      set(${result} ${floor} PARENT_SCOPE)
      return()
    endif()
    math(EXPR floor "${floor} + 1")
  endforeach()
  message(FATAL_ERROR "${path} is in no folder of the floor plan")
endfunction()

file(GLOB_RECURSE sources RELATIVE "${TREE}" "${TREE}/common/*.?pp" "${TREE}/tutor/*.?pp")
foreach(source IN LISTS sources)
  floor_of(${source} own_floor)
  file(STRINGS "${TREE}/${source}" headers REGEX "^#include \"(common|tutor|tests)/")
  list(TRANSFORM headers REPLACE "^#include \"([^\"]*)\".*" "\\1")
  foreach(header IN LISTS headers)
    floor_of(${header} floor)
    set(rest ${walls})
    while(rest AND floor LESS_EQUAL own_floor)
      list(POP_FRONT rest user used)
      if(source MATCHES "${user}" AND header MATCHES "${used}")
        set(floor 99)
      endif()
    endwhile()
    if(floor GREATER own_floor)
      message(SEND_ERROR "${source} includes ${header}")
    endif()
  endforeach()
endforeach()
