target_link_libraries(${target} PRIVATE opencv::imgproc opencv::core)
