find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

add_library(test_support STATIC support/bare_host.c support/gl_state.c support/rig.c support/scenery.c
                                support/studio.c)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC tool PkgConfig::cmocka Threads::Threads)
target_compile_definitions(test_support PUBLIC DOCS="${PROJECT_SOURCE_DIR}/docs"
                                               EXAMPLES="${PROJECT_BINARY_DIR}/examples")

# LeakSanitizer can crash on its own guess at the thread-local storage of a driver that is loaded late.
function(gnomon_add_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT
                       "LSAN_OPTIONS=suppressions=${PROJECT_SOURCE_DIR}/tests/support/leaks.txt:print_suppressions=0;ASAN_OPTIONS=intercept_tls_get_addr=0")
endfunction()

# These see the library's inside, and no GL.
foreach(name geometry fitting quota)
  add_executable(${name}_test ${name}_test.c)
  target_include_directories(${name}_test PRIVATE . ../src)
  target_compile_definitions(${name}_test PRIVATE _GNU_SOURCE)
  target_link_libraries(${name}_test PRIVATE gnomon PkgConfig::cmocka m)
  gnomon_add_test(${name} ${name}_test)
endforeach()

# Mesa hands out its highest version unless it is told not to. The level `cpu` is the best GL with
# the CPU back end. Further arguments are for the environment.
function(gnomon_add_gl_test name level program)
  set(backend gl)
  if(level MATCHES ^cpu)
    set(backend cpu)
  endif()
  set(real_cpu-es3 MESA_GLES_VERSION_OVERRIDE=3.0)
  set(real_3.3 MESA_GL_VERSION_OVERRIDE=3.3)
  set(real_es3 MESA_GLES_VERSION_OVERRIDE=3.0)
  gnomon_add_test(${name} ${program})
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT GNOMON_TEST_GL=${level} ${real_${level}}
                                                     GNOMON_BACKEND=${backend} ${ARGN})
endfunction()

foreach(name api batches conventions defaults exact failures glass host_casters lights lookup manners map masks
             mistakes motion planar skinning soft stability state volume)
  add_executable(${name}_test ${name}_test.c)
  target_link_libraries(${name}_test PRIVATE test_support)
  foreach(level best 3.3 es3)
    gnomon_add_gl_test(${name}-${level} ${level} ${name}_test)
  endforeach()
endforeach()

foreach(name api conventions defaults exact failures glass host_casters lights lookup manners masks mistakes
             skinning soft stability state)
  gnomon_add_gl_test(${name}-cpu cpu ${name}_test)
endforeach()
foreach(name conventions state)
  gnomon_add_gl_test(${name}-cpu-es3 cpu-es3 ${name}_test)
endforeach()
set_tests_properties(conventions-cpu-es3 host_casters-cpu lookup-cpu mistakes-cpu stability-cpu
                     PROPERTIES LABELS slow)

# Every suite runs at the best level, and a few at the others. The rest wait for the full run.
foreach(name conventions defaults exact failures glass host_casters map mistakes motion soft stability)
  set_tests_properties(${name}-3.3 ${name}-es3 PROPERTIES LABELS slow)
endforeach()
set_tests_properties(batches-3.3 lights-3.3 lookup-3.3 masks-3.3 skinning-3.3 PROPERTIES LABELS slow)

add_executable(virtual_test virtual_test.c)
target_link_libraries(virtual_test PRIVATE test_support)
foreach(level best 3.3)
  gnomon_add_gl_test(virtual-${level} ${level} virtual_test)
endforeach()

add_executable(backends_test backends_test.c)
target_link_libraries(backends_test PRIVATE test_support)
gnomon_add_test(backends backends_test)

add_executable(draws_test draws_test.c)
target_link_libraries(draws_test PRIVATE test_support)
gnomon_add_gl_test(draws-es3 es3 draws_test)

# It needs a newer ES than the library is held to.
add_executable(limits_test limits_test.c)
target_link_libraries(limits_test PRIVATE test_support)
gnomon_add_test(limits limits_test)
set_property(TEST limits APPEND PROPERTY ENVIRONMENT GNOMON_TEST_GL=es3 GNOMON_BACKEND=gl)

foreach(name conventions failures state)
  foreach(level best es3)
    gnomon_add_gl_test(${name}-${level}-thorough ${level} ${name}_test GNOMON_TEST_THOROUGH=1)
    set_tests_properties(${name}-${level}-thorough PROPERTIES LABELS slow TIMEOUT 1800)
  endforeach()
endforeach()

# `./dev test --full` puts a current Mesa in this folder. softpipe is too slow for more than the masks.
function(gnomon_add_driver_test name program driver mesa)
  gnomon_add_gl_test(${program}-${name} best
                     "${CMAKE_CURRENT_SOURCE_DIR}/on_driver.sh;${driver};${mesa};$<TARGET_FILE:${program}_test>")
  set_tests_properties(${program}-${name} PROPERTIES LABELS slow SKIP_RETURN_CODE 77)
endfunction()
gnomon_add_driver_test(softpipe masks softpipe system)
gnomon_add_driver_test(zink masks zink system)
gnomon_add_driver_test(current-mesa masks llvmpipe ${PROJECT_BINARY_DIR}/mesa)
foreach(program glass masks motion soft)
  gnomon_add_driver_test(current-zink ${program} zink ${PROJECT_BINARY_DIR}/mesa)
endforeach()

add_subdirectory(command)
add_subdirectory(cpu)

if(GNOMON_EXAMPLES)
  add_executable(examples_test examples_test.c)
  target_link_libraries(examples_test PRIVATE test_support)
  gnomon_add_test(examples examples_test)
  gnomon_add_test(example-without-gl without_gl)
  set_tests_properties(example-without-gl PROPERTIES PASS_REGULAR_EXPRESSION "[.]###.*origin: 0. Beside it: 1.")
  gnomon_add_gl_test(examples-gl best examples_test)
  gnomon_add_test(examples-in-windows ${CMAKE_CURRENT_SOURCE_DIR}/examples_window_test.sh
                  $<TARGET_FILE:minimal> $<TARGET_FILE:stencil_passes> $<TARGET_FILE:planar_geometry_shader>
                  $<TARGET_FILE:grass> $<TARGET_FILE:game> $<TARGET_FILE:forward>)
endif()
