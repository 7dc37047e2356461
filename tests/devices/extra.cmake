target_sources(${target} PRIVATE ${CMAKE_CURRENT_LIST_DIR}/serial_shim.c)
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/serial_shim.c PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
target_link_libraries(${target} PRIVATE ${CMAKE_DL_LIBS})
