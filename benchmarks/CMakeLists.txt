# Each .cpp file here is one Google Benchmark program, build/benchmarks/NAME. They are built with the tests and run by
# hand.

find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(${name}_benchmark ${source})
  set_target_properties(${name}_benchmark PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(${name}_benchmark PRIVATE ttt::app benchmark::benchmark_main)
  include(${name}.cmake OPTIONAL)
endforeach()
