# Gives a target Khronos's two headers. They are the same on every platform, so a cross-build may
# take the build machine's; they are copied so that none of its other headers come along.
function(gnomon_use_khronos_headers target)
  set(copies ${CMAKE_CURRENT_BINARY_DIR}/khronos)
  find_path(GNOMON_KHRONOS_DIR GL/glcorearb.h PATHS /usr/include CMAKE_FIND_ROOT_PATH_BOTH
            DOC "The folder that holds GL/glcorearb.h and KHR/khrplatform.h")
  foreach(header GL/glcorearb.h KHR/khrplatform.h)
    if(NOT EXISTS ${GNOMON_KHRONOS_DIR}/${header})
      message(FATAL_ERROR "gnomon needs Khronos's ${header} to build. Install libgl-dev (Debian, "
                          "Ubuntu) or opengl-registry (vcpkg), or set GNOMON_KHRONOS_DIR to a "
                          "folder that holds GL/glcorearb.h and KHR/khrplatform.h.")
    endif()
    configure_file(${GNOMON_KHRONOS_DIR}/${header} ${copies}/${header} COPYONLY)
  endforeach()
  target_include_directories(${target} SYSTEM PRIVATE ${copies})
endfunction()
