# The target gnomon-check: one file that needs only libc and libEGL. It has the command's sources, less
# those that need Assimp, Embree, fonts or a window.
file(GLOB alone_sources CONFIGURE_DEPENDS check/*.c render/*.c)
list(FILTER alone_sources EXCLUDE REGEX "/tracer_embree\\.c$")
foreach(name commands/agreement commands/commands commands/numbering commands/settings commands/values
             commands/dates commands/place_value common/scan
             common/image common/label common/median common/memory common/messages common/output common/paths
             common/progress common/world load/animation load/built_in load/crowd load/deform load/figure
             load/posing load/promenade load/model load/shapes)
  list(APPEND alone_sources ${name}.c)
endforeach()

# Each GL call becomes a call through eglGetProcAddress, so that no GL library is linked.
file(STRINGS ${GNOMON_KHRONOS_DIR}/GL/glcorearb.h prototypes REGEX "^GLAPI ")
set(calls "#include <EGL/egl.h>\n#define GL_GLEXT_PROTOTYPES\n#include <GL/glcorearb.h>\n")
foreach(prototype IN LISTS prototypes)
  if(prototype MATCHES "APIENTRY (gl[A-Za-z0-9_]+)")
    string(TOUPPER ${CMAKE_MATCH_1} upper)
    string(APPEND calls "#define ${CMAKE_MATCH_1} ((PFN${upper}PROC)eglGetProcAddress(\"${CMAKE_MATCH_1}\"))\n")
  endif()
endforeach()
file(CONFIGURE OUTPUT gl_through_egl.h CONTENT "${calls}")

add_executable(gnomon-check EXCLUDE_FROM_ALL check_main.c ${alone_sources})
target_include_directories(gnomon-check PRIVATE .)
target_include_directories(gnomon-check SYSTEM PRIVATE ${tool_packages_INCLUDE_DIRS})
target_compile_definitions(gnomon-check PRIVATE _GNU_SOURCE)
target_compile_options(gnomon-check PRIVATE -include ${CMAKE_CURRENT_BINARY_DIR}/gl_through_egl.h
                                            -ffunction-sections -Wno-unknown-pragmas)
target_link_options(gnomon-check PRIVATE -Wl,--gc-sections)
target_link_libraries(gnomon-check PRIVATE gnomon EGL -l:libpopt.a -l:libstb.a m)
set_target_properties(gnomon-check PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                                              EXPORT_COMPILE_COMMANDS OFF)
gnomon_embed_shaders(gnomon-check ${CMAKE_CURRENT_SOURCE_DIR} "")
