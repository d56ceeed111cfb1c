find_package(PkgConfig REQUIRED)
pkg_check_modules(example_packages REQUIRED IMPORTED_TARGET cglm egl glfw3 opengl stb)

add_library(example_support STATIC support/app.c support/walker.c)
target_link_libraries(example_support PUBLIC gnomon PkgConfig::example_packages m)
gnomon_embed_shaders(example_support ${CMAKE_CURRENT_SOURCE_DIR} "")
target_include_directories(example_support PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/example_support_shaders)

file(GLOB examples CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS examples)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE example_support)
endforeach()
