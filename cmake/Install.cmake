# What `cmake --install` leaves. No file names the prefix, so the tree can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

foreach(library gnomon gnomon_shared)
  if(TARGET ${library})
    install(TARGETS ${library} EXPORT gnomon INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  endif()
endforeach()
install(DIRECTORY include/gnomon TYPE INCLUDE)
set(parts ${PROJECT_BINARY_DIR}/src/gnomon_objects_shaders)
install(FILES ${parts}/lookup.part DESTINATION ${CMAKE_INSTALL_DATADIR}/gnomon/glsl RENAME lookup.glsl)
install(FILES ${parts}/host_caster.part DESTINATION ${CMAKE_INSTALL_DATADIR}/gnomon/glsl RENAME caster.glsl)
install(FILES ${parts}/shadow_matrix.part DESTINATION ${CMAKE_INSTALL_DATADIR}/gnomon/glsl
        RENAME shadow_matrix.glsl)
install(FILES LICENSE TYPE DOC RENAME copyright)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/gnomon)
write_basic_package_version_file(gnomon-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT gnomon NAMESPACE gnomon:: FILE gnomon-targets.cmake DESTINATION ${package_folder})
install(FILES cmake/gnomon-config.cmake ${PROJECT_BINARY_DIR}/gnomon-config-version.cmake
        DESTINATION ${package_folder})

file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/gnomon.pc.in gnomon.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/gnomon.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(GNOMON_TOOL)
  install(TARGETS command)
endif()
if(GNOMON_TOOL AND NOT CMAKE_CROSSCOMPILING)  # The page is made by running the command.
  set(page ${PROJECT_BINARY_DIR}/gnomon.1)
  set(script ${CMAKE_CURRENT_LIST_DIR}/ManPage.cmake)
  add_custom_command(
    OUTPUT ${page}
    COMMAND ${CMAKE_COMMAND} -DGNOMON=$<TARGET_FILE:command> -DOUT=${page} -P ${script}
    DEPENDS command ${script}
    COMMENT "Writing the man page"
    VERBATIM)
  add_custom_target(man_page ALL DEPENDS ${page})
  install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
