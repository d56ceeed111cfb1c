foreach(name command compare files frames staging)
  gnomon_add_test(${name} ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.sh $<TARGET_FILE:command>)
endforeach()

find_package(meshoptimizer REQUIRED)
add_executable(loading_test loading_test.c draft.c)
target_link_libraries(loading_test PRIVATE test_support meshoptimizer::meshoptimizer)
gnomon_add_test(loading loading_test)

find_package(glfw3 3.3 QUIET)
if(glfw3_FOUND)
  pkg_check_modules(x11 REQUIRED IMPORTED_TARGET x11)
  add_executable(drop drop.c)
  target_link_libraries(drop PRIVATE PkgConfig::x11)
  gnomon_add_test(view ${CMAKE_CURRENT_SOURCE_DIR}/view_test.sh $<TARGET_FILE:command> $<TARGET_FILE:drop>)
endif()

# An object library, so that every build compiles and lints it.
add_library(keep_loaded OBJECT keep_loaded.c)
if(GNOMON_SANITIZE)
  target_link_libraries(command PRIVATE keep_loaded)
endif()
