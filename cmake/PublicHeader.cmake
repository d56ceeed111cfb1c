# What the build reads from the public header, so that nothing is stated twice.

function(gnomon_read_header result)
  set(header ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../include/gnomon/gnomon.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(READ ${header} text)
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

function(gnomon_read_version result)
  gnomon_read_header(text)
  string(REGEX MATCH "_MAJOR ([0-9]+)[^0-9]+_MINOR ([0-9]+)[^0-9]+_PATCH ([0-9]+)" _ "${text}")
  set(${result} ${CMAKE_MATCH_1}.${CMAKE_MATCH_2}.${CMAKE_MATCH_3} PARENT_SCOPE)
endfunction()

# Lists a DLL's exports. With this in place of dllexport, the static library can share the DLL's
# objects, and a host needs no macro to say which of the two it links.
function(gnomon_write_exports path)
  gnomon_read_header(text)
  string(REGEX MATCHALL "\nGN_API [^(]+" names "${text}")
  list(TRANSFORM names REPLACE ".*[ *\n]" "")
  list(JOIN names "\n" lines)
  file(CONFIGURE OUTPUT ${path} CONTENT "EXPORTS\n${lines}\n")
endfunction()
