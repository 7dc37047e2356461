# This installs the component `library`, which find_package(ttt) finds. The headers listed here keep working from one
# release to the next; all others may change.

include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/ttt)
install(TARGETS ttt_base ttt_game EXPORT ttt_targets ARCHIVE COMPONENT library)
install(EXPORT ttt_targets NAMESPACE ttt:: FILE ttt-targets.cmake DESTINATION ${package_folder} COMPONENT library)
install(FILES base/error.hpp base/error_code.hpp base/random.hpp base/stop.hpp
        DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/ttt/base COMPONENT library)
install(FILES game/audit.hpp game/board.hpp game/catalogue.hpp game/rules.hpp game/strategy.hpp
        DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/ttt/game COMPONENT library)

write_basic_package_version_file(ttt-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/ttt-config.cmake ${PROJECT_BINARY_DIR}/ttt-config-version.cmake
        DESTINATION ${package_folder} COMPONENT library)

install(DIRECTORY examples/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples USE_SOURCE_PERMISSIONS)
