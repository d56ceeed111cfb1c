# The program of docs/integration.md: as it starts and after each route, with GLFW and with SDL2.
set(guide ${PROJECT_SOURCE_DIR}/docs/integration.md)
set(plain_program ${CMAKE_CURRENT_SOURCE_DIR}/program.c)
set(script ${CMAKE_CURRENT_SOURCE_DIR}/FollowGuide.cmake)

function(add_guide_programs kit package loader)
  pkg_check_modules(guide_${kit} IMPORTED_TARGET ${package} cglm opengl)
  if(NOT guide_${kit}_FOUND)
    message(STATUS "${package} was not found, so the guide's programs for it will not be built")
    return()
  endif()
  add_library(window_${kit} STATIC window_${kit}.c)
  target_include_directories(window_${kit} PUBLIC .)
  target_compile_definitions(window_${kit} PUBLIC ${ARGN})
  target_link_libraries(window_${kit} PUBLIC PkgConfig::guide_${kit} m)

  add_executable(plain_${kit} program.c)
  target_link_libraries(plain_${kit} PRIVATE window_${kit})
  foreach(route darken lookup mask depth)
    set(name ${route}_${kit})
    add_custom_command(
      OUTPUT ${name}.c
      COMMAND ${CMAKE_COMMAND} -DGUIDE=${guide} -DROUTE=${route} -DLOADER=${loader}
              -DIN=${plain_program} -DOUT=${name}.c -P ${script}
      DEPENDS ${guide} ${plain_program} ${script}
      VERBATIM)
    add_executable(${name} ${name}.c)
    target_link_libraries(${name} PRIVATE window_${kit} gnomon::gnomon)
  endforeach()
  if(GNOMON_TESTS)
    add_test(NAME guide-${kit} COMMAND ${PROJECT_SOURCE_DIR}/tests/packaging/guide_test.sh
             ${CMAKE_CURRENT_BINARY_DIR} ${kit})
  endif()
endfunction()

find_package(PkgConfig REQUIRED)
add_guide_programs(glfw glfw3 glfwGetProcAddress)
add_guide_programs(sdl sdl2 SDL_GL_GetProcAddress WITH_SDL)
