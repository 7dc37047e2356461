pkg_check_modules(LUA REQUIRED IMPORTED_TARGET lua5.4)

ttt_library(game)
target_link_libraries(ttt_game PUBLIC ttt::base PRIVATE PkgConfig::TOML PkgConfig::LUA nlohmann_json::nlohmann_json)

ttt_embed(ttt_game lists/flat.toml kFlatRules)
ttt_embed(ttt_game script/runner.lua kLuaRunner)
ttt_embed(ttt_game script/runner.py kPythonRunner)
ttt_embed(ttt_game starters/starter.lua kLuaStarter)
ttt_embed(ttt_game starters/starter.py kPythonStarter)
ttt_embed(ttt_game starters/starter.toml kRulesStarter)

install(FILES lists/flat.toml DESTINATION ${CMAKE_INSTALL_DATADIR}/ttt/strategies)
