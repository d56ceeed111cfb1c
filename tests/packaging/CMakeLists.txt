# These build programs of their own, which could not load a sanitized library.
if(GNOMON_SANITIZE OR NOT GNOMON_INSTALL OR NOT GNOMON_TOOL)
  return()
endif()

function(add_packaging_test name)
  add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.sh ${ARGN})
  set_tests_properties(${name} PROPERTIES TIMEOUT 1800)
endfunction()

add_packaging_test(installed ${PROJECT_BINARY_DIR})
add_packaging_test(embedded)
add_packaging_test(kept_header $<TARGET_FILE:gnomon_shared>)
add_packaging_test(debian ${PROJECT_BINARY_DIR})
add_packaging_test(windows)
add_packaging_test(web ${CMAKE_CURRENT_BINARY_DIR}/playground)
add_packaging_test(check_alone ${PROJECT_BINARY_DIR})
set_tests_properties(embedded debian windows web check_alone PROPERTIES LABELS slow)
foreach(target neon wasm scalar races)
  add_test(NAME without-gl-${target} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/without_gl_test.sh ${target})
  set_tests_properties(without-gl-${target} PROPERTIES TIMEOUT 1800 LABELS slow)
endforeach()
set_tests_properties(installed debian PROPERTIES RESOURCE_LOCK install_manifest)

# So that the host has this project's warnings, and lint finds its flags.
add_library(packaging_host OBJECT host/main.c host/stage.c host/truth.c host/window_egl.c)
target_link_libraries(packaging_host PRIVATE gnomon)
