# scripts/fuzz builds and runs these with libFuzzer. Here they are only compiled, so that they keep up with the code.

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(sources)
  add_library(ttt_fuzz_targets OBJECT ${sources})
  target_link_libraries(ttt_fuzz_targets PRIVATE ttt::sim)
endif()
