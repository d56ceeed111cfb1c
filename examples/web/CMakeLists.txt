# emcmake cmake -S examples/web -B build/web && cmake --build build/web
# The page is then in build/web/site, for any web server.
cmake_minimum_required(VERSION 3.20)
project(playground C)

if(NOT EMSCRIPTEN)
  message(FATAL_ERROR "The playground is built with Emscripten: put `emcmake` before `cmake`.")
endif()
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

add_subdirectory(../.. gnomon)

add_executable(renderer renderer.c scene.c)
gnomon_embed_shaders(renderer ${PROJECT_SOURCE_DIR} "")
target_link_libraries(renderer PRIVATE gnomon::gnomon)
target_link_options(renderer PRIVATE -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
                    -sALLOW_MEMORY_GROWTH -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web
                    -sEXPORTED_RUNTIME_METHODS=ccall --no-entry)
set_target_properties(renderer PROPERTIES RUNTIME_OUTPUT_DIRECTORY site)

foreach(file index.html camera.js playground.js)
  configure_file(${file} site/${file} COPYONLY)
endforeach()
