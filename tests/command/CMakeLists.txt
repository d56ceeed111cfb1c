gnomon_add_test(command ${CMAKE_CURRENT_SOURCE_DIR}/command_test.sh $<TARGET_FILE:command>)
