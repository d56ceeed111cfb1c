include(../cmake/Khronos.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
if(GNOMON_GL)
  list(REMOVE_ITEM sources api/without_gl.c)
else()
  list(FILTER sources EXCLUDE REGEX "^(api/gl[.]c|(frame|technique|shadowmap|surface|casters|gpu)/)")
endif()
add_library(gnomon_objects OBJECT ${sources})
set_target_properties(gnomon_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(gnomon_objects PRIVATE ${PROJECT_SOURCE_DIR}/include .)
if(GNOMON_GL)
  gnomon_use_khronos_headers(gnomon_objects)
endif()
gnomon_embed_shaders(gnomon_objects ${CMAKE_CURRENT_SOURCE_DIR} gn_)

# Unoptimised, the kernels are a hundred times slower, so they are optimised in a host's debug build
# too. Each names its own instruction set, but for WebAssembly's, which takes a flag.
file(GLOB kernels trace/simd/*.c)
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
  set_property(SOURCE ${kernels} APPEND PROPERTY COMPILE_OPTIONS -O3 -fno-math-errno)
endif()
if(NOT GNOMON_SIMD)
  target_compile_definitions(gnomon_objects PRIVATE GNOMON_NO_SIMD)
elseif(EMSCRIPTEN)
  set_property(SOURCE trace/simd/wasm.c APPEND PROPERTY COMPILE_OPTIONS -msimd128)
endif()

# Makes gnomon::static or gnomon::shared. Inside another project, only one that is used is built.
function(gnomon_add_library target kind)
  string(TOUPPER ${kind} type)
  add_library(${target} ${type} $<TARGET_OBJECTS:gnomon_objects>)
  add_library(gnomon::${kind} ALIAS ${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME gnomon EXPORT_NAME ${kind}
                                             EXCLUDE_FROM_ALL $<NOT:$<BOOL:${GNOMON_INSTALL}>>)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  if(UNIX)
    target_link_libraries(${target} PRIVATE m)
  endif()
  if(UNIX AND NOT EMSCRIPTEN)
    target_link_libraries(${target} PRIVATE -pthread)
  endif()
endfunction()

gnomon_add_library(gnomon static)
if(MSVC)  # The DLL's import library is gnomon.lib.
  set_target_properties(gnomon PROPERTIES OUTPUT_NAME gnomon_static)
endif()

get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(has_shared_libraries)
  gnomon_add_library(gnomon_shared shared)
  set_target_properties(gnomon_shared PROPERTIES VERSION ${PROJECT_VERSION}
                                                 SOVERSION ${PROJECT_VERSION_MAJOR})
  if(WIN32)
    gnomon_write_exports(${CMAKE_CURRENT_BINARY_DIR}/gnomon.def)
    target_sources(gnomon_shared PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/gnomon.def)
    set_target_properties(gnomon_shared PROPERTIES PREFIX "")
  endif()
endif()

if(BUILD_SHARED_LIBS AND has_shared_libraries)
  add_library(gnomon::gnomon ALIAS gnomon_shared)
else()
  add_library(gnomon::gnomon ALIAS gnomon)
endif()

# These compilers have no pragma for it, or declare intrinsics only under it.
if(MSVC AND CMAKE_C_COMPILER_ARCHITECTURE_ID STREQUAL x64)
  set_source_files_properties(trace/simd/avx2.c PROPERTIES COMPILE_OPTIONS /arch:AVX2)
  set_source_files_properties(trace/simd/avx512.c PROPERTIES COMPILE_OPTIONS /arch:AVX512)
endif()
