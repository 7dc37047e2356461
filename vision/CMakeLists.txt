# Debian's packages for single OpenCV modules have no CMake config, and the one that has it pulls in all the others.
find_path(TTT_OPENCV_INCLUDE opencv2/core.hpp PATH_SUFFIXES opencv4 REQUIRED)
foreach(module core imgproc imgcodecs videoio)
  find_library(TTT_OPENCV_${module} opencv_${module} REQUIRED)
  add_library(opencv::${module} UNKNOWN IMPORTED GLOBAL)
  set_target_properties(opencv::${module} PROPERTIES IMPORTED_LOCATION ${TTT_OPENCV_${module}}
                                                     INTERFACE_INCLUDE_DIRECTORIES ${TTT_OPENCV_INCLUDE})
endforeach()

ttt_library(vision EXCLUDE "^camera/module/")
target_link_libraries(ttt_vision PUBLIC ttt::hal ttt::game
                      PRIVATE opencv::imgproc opencv::core Eigen3::Eigen nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})

# Codecs and video input bring some 240 libraries with them, so they are loaded only when a picture is opened.
add_library(ttt_media MODULE camera/module/opencv_media.cpp camera/module/jpeg_warnings.cpp)
target_include_directories(ttt_media PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(ttt_media PRIVATE opencv::videoio opencv::imgcodecs opencv::core ${CMAKE_DL_LIBS})
set_target_properties(ttt_media PROPERTIES PREFIX "" OUTPUT_NAME ttt-media LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(ttt_vision ttt_media)
install(TARGETS ttt_media LIBRARY DESTINATION lib/ttt)
