# This program is built only on request, and for the processor that builds it, which makes it several times as fast.

add_executable(train_marks EXCLUDE_FROM_ALL main.cpp pen.cpp sketch.cpp ${PROJECT_SOURCE_DIR}/vision/camera/mark_net.cpp)
target_include_directories(train_marks PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(train_marks PRIVATE -march=native -fno-math-errno)
set_source_files_properties(pen.cpp sketch.cpp PROPERTIES COMPILE_OPTIONS "-O3;-ffast-math")
target_link_libraries(train_marks PRIVATE opencv::imgproc opencv::core Eigen3::Eigen fmt::fmt)
