# The programs behind `./dev bench`. The peers' are a project of their own, in peers/.
include(crowd/WrapGl.cmake)
gnomon_wrap_gl(${CMAKE_CURRENT_BINARY_DIR}/gl_wrappers.c)

# The tests of scale use it too.
add_library(crowd STATIC crowd/cost.c crowd/crowd.c crowd/gl_tap.c crowd/walk.c
                         ${CMAKE_CURRENT_BINARY_DIR}/gl_wrappers.c)
target_include_directories(crowd PUBLIC .)
target_link_libraries(crowd PUBLIC tool)

add_executable(time_crowd time_crowd.c)
target_link_libraries(time_crowd PRIVATE crowd)

add_executable(time_walk time_walk.c)
target_link_libraries(time_walk PRIVATE crowd)

add_executable(describe_shot describe_shot.c)
target_link_libraries(describe_shot PRIVATE tool)

find_package(embree QUIET)
if(embree_FOUND)
  add_executable(time_preparing time_preparing.c)
  target_link_libraries(time_preparing PRIVATE tool embree)
  find_package(OpenMP REQUIRED COMPONENTS C)
  add_executable(time_sun_hours time_sun_hours.c)
  target_link_libraries(time_sun_hours PRIVATE tool embree OpenMP::OpenMP_C)
endif()
