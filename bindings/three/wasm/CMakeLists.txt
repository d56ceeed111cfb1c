# The library and its exports, as build/three/wasm/exports.{js,wasm}. ../dev builds it.
cmake_minimum_required(VERSION 3.20)
project(gnomon_three C)

set(GNOMON_SIMD OFF)
add_subdirectory(../../.. gnomon)

add_executable(exports exports.c no_kernel.c)
set_source_files_properties(no_kernel.c PROPERTIES INCLUDE_DIRECTORIES ${gnomon_SOURCE_DIR}/src)
target_link_libraries(exports PRIVATE gnomon::gnomon)
target_compile_options(exports PRIVATE -Wall -Wextra -Wconversion -Werror)
target_link_options(exports PRIVATE --no-entry -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
                    -sALLOW_MEMORY_GROWTH -sMODULARIZE -sENVIRONMENT=web -sFILESYSTEM=0
                    -sDYNAMIC_EXECUTION=0 -sINCOMING_MODULE_JS_API=instantiateWasm
                    -sEXPORTED_FUNCTIONS=_malloc,_free -sEXPORTED_RUNTIME_METHODS=GL,UTF8ToString)
