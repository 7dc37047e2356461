# Compiler and linker settings for every target.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

# Fused multiply-add is off so that a seed gives the same simulated turn on a Raspberry Pi as on a PC.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -ffp-contract=off
                    -fno-semantic-interposition)
# g++ gives this warning wrongly for std::optional and std::variant. clang-tidy looks for the real cases.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
add_link_options(LINKER:--as-needed)

if(TTT_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer -g1 -O1)
  add_link_options(-fsanitize=address,undefined)
endif()

find_program(TTT_CCACHE ccache)
if(TTT_CCACHE)
  # ccache does not cache files that use precompiled headers unless CCACHE_SLOPPINESS allows it.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_DEPEND=1
                                  CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_ctime,include_file_mtime ${TTT_CCACHE})
endif()

find_program(TTT_MOLD mold)
if(TTT_MOLD AND CMAKE_CROSSCOMPILING)
  # A cross compiler looks for -fuse-ld=mold under its own prefix, where Debian puts none.
  cmake_path(GET TTT_MOLD PARENT_PATH mold_folder)
  add_link_options(-B${mold_folder}/../libexec/mold)
elseif(TTT_MOLD)
  add_link_options(-fuse-ld=mold)
endif()
