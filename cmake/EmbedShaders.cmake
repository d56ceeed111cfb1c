# Embeds every *.vert.glsl, *.geom.glsl, *.frag.glsl, *.comp.glsl and *.part.glsl under a folder as C strings,
# with their includes expanded: `depth.vert.glsl` becomes `<prefix>depth_vert`, declared in `shaders.h`.
# The expanded text is also left beside it, for glslang.

if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(gnomon_embed_shaders target root prefix)
    set(out ${CMAKE_CURRENT_BINARY_DIR}/${target}_shaders)
    file(GLOB_RECURSE shaders CONFIGURE_DEPENDS ${root}/*.glsl)
    add_custom_command(
      OUTPUT ${out}/shaders.c ${out}/shaders.h
      COMMAND ${CMAKE_COMMAND} -DROOT=${root} -DOUT=${out} -DPREFIX=${prefix}
              -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${shaders} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      COMMENT "Embedding the shaders of ${target}"
      VERBATIM)
    target_sources(${target} PRIVATE ${out}/shaders.c ${out}/shaders.h)
    target_include_directories(${target} PRIVATE ${out})
  endfunction()
  return()
endif()

cmake_minimum_required(VERSION 3.20)

# A file is expanded where it is first included, and only there.
function(expand path result)
  file(READ ${ROOT}/${path} text)
  set(seen "")
  while(text MATCHES "#include \"([^\"]+)\"")
    set(directive ${CMAKE_MATCH_0})
    set(included "")
    if(NOT CMAKE_MATCH_1 IN_LIST seen)
      list(APPEND seen ${CMAKE_MATCH_1})
      file(READ ${ROOT}/${CMAKE_MATCH_1} included)
    endif()
    string(FIND "${text}" "${directive}" start)
    string(LENGTH "${directive}" length)
    math(EXPR end "${start} + ${length}")
    string(SUBSTRING "${text}" 0 ${start} before)
    string(SUBSTRING "${text}" ${end} -1 after)
    set(text "${before}${included}${after}")
  endwhile()
  string(REGEX REPLACE " *//[^\n]*" "" text "${text}")
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

file(REMOVE_RECURSE ${OUT})
file(GLOB_RECURSE stages RELATIVE ${ROOT} ${ROOT}/*.vert.glsl ${ROOT}/*.geom.glsl ${ROOT}/*.frag.glsl
     ${ROOT}/*.comp.glsl ${ROOT}/*.part.glsl)
set(header "#pragma once\n")
set(source "#include \"shaders.h\"\n")
foreach(path IN LISTS stages)
  get_filename_component(name ${path} NAME_WLE)
  string(MAKE_C_IDENTIFIER ${PREFIX}${name} symbol)
  expand(${path} text)
  file(WRITE ${OUT}/${name} "${text}")
  # As bytes, since compilers limit the length of a string literal.
  string(HEX "${text}" bytes)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND header "extern const char ${symbol}[];\n")
  string(APPEND source "const char ${symbol}[] = {${bytes}0};\n")
endforeach()
file(WRITE ${OUT}/shaders.h "${header}")
file(WRITE ${OUT}/shaders.c "${source}")
