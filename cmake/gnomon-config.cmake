# Defines gnomon::static, gnomon::shared, and gnomon::gnomon, which follows BUILD_SHARED_LIBS.
include("${CMAKE_CURRENT_LIST_DIR}/gnomon-targets.cmake")

if(NOT TARGET gnomon::gnomon)
  add_library(gnomon::gnomon INTERFACE IMPORTED)
  if(BUILD_SHARED_LIBS AND TARGET gnomon::shared)
    set_target_properties(gnomon::gnomon PROPERTIES INTERFACE_LINK_LIBRARIES gnomon::shared)
  else()
    set_target_properties(gnomon::gnomon PROPERTIES INTERFACE_LINK_LIBRARIES gnomon::static)
  endif()
endif()
