target_link_libraries(camera_benchmark PRIVATE opencv::imgproc opencv::core)
