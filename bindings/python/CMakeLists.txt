# The library as a wheel holds it.
cmake_minimum_required(VERSION 3.20)
project(gnomon_python LANGUAGES C)

# A server with no GL headers can still install from source. Only GLScene needs that back end.
find_path(GNOMON_KHRONOS_DIR GL/glcorearb.h)
set(GNOMON_GL ON)
if(NOT GNOMON_KHRONOS_DIR)
  set(GNOMON_GL OFF)
endif()

add_subdirectory(../.. gnomon)
file(GENERATE OUTPUT $<CONFIG>/library_path CONTENT $<TARGET_FILE:gnomon_shared>)
