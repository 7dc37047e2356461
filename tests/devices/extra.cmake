target_sources(${target} PRIVATE ${CMAKE_CURRENT_LIST_DIR}/serial_shim.c)
target_link_libraries(${target} PRIVATE ${CMAKE_DL_LIBS})
