cmake_minimum_required(VERSION 3.20)
project(gnomon VERSION 0.1.0 DESCRIPTION "Real-time shadows for any OpenGL program" LANGUAGES C)

string(COMPARE EQUAL ${CMAKE_SOURCE_DIR} ${PROJECT_SOURCE_DIR} is_top_level)
option(GNOMON_TOOL "Build the gnomon command" ${is_top_level})
option(GNOMON_EXAMPLES "Build the examples" ${is_top_level})
option(GNOMON_TESTS "Build the tests, which need the command" ${is_top_level})
option(GNOMON_STRICT "Treat warnings as errors" OFF)
option(GNOMON_SANITIZE "Build with ASan and UBSan" OFF)

if(is_top_level AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  # A variable is often named after its type, as in `mesh *mesh`, so only local shadowing is wrong.
  add_compile_options($<$<C_COMPILER_ID:GNU>:-Wshadow=local>)
  add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wformat=2 -Wundef -Wvla
                      -Wmissing-prototypes -Wstrict-prototypes -Wno-missing-field-initializers
                      $<$<BOOL:${GNOMON_STRICT}>:-Werror>)
endif()
if(GNOMON_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
endif()

include(cmake/EmbedShaders.cmake)
add_subdirectory(src)
if(GNOMON_TOOL OR GNOMON_TESTS)
  add_subdirectory(tool)
endif()
if(GNOMON_EXAMPLES)
  add_subdirectory(examples)
endif()
if(GNOMON_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
