cmake_minimum_required(VERSION 3.25)
project(careful LANGUAGES CXX)

find_package(ttt 1.0 REQUIRED)

add_executable(careful careful.cpp)
target_link_libraries(careful PRIVATE ttt::game)
