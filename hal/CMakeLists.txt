ttt_library(hal EXCLUDE "^firmware/")
target_link_libraries(ttt_hal PUBLIC ttt::base)
ttt_embed(ttt_hal spike/hub_program.py kSpikeProgram)

ttt_firmware(plotter firmware/plotter.cpp uno/core/plotter.cpp core/leg_runner.cpp core/light_meter.cpp
             core/peg_counter.cpp core/move_runner.cpp core/axis_mover.cpp)
pkg_check_modules(SERIALPORT REQUIRED IMPORTED_TARGET GLOBAL libserialport)
target_link_libraries(ttt_hal PRIVATE PkgConfig::SERIALPORT)
target_compile_definitions(ttt_hal PRIVATE TTT_VERSION="${PROJECT_VERSION}")
