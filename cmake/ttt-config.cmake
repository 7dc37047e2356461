# find_package(ttt) gives the target ttt::game. It is a static library, so its own libraries must be found too.

include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(fmt)
find_dependency(spdlog)
find_dependency(nlohmann_json)
find_dependency(PkgConfig)
pkg_check_modules(TOML REQUIRED QUIET IMPORTED_TARGET tomlplusplus)
pkg_check_modules(ICU REQUIRED QUIET IMPORTED_TARGET icu-i18n icu-uc)
pkg_check_modules(LUA REQUIRED QUIET IMPORTED_TARGET lua5.4)

include(${CMAKE_CURRENT_LIST_DIR}/ttt-targets.cmake)
