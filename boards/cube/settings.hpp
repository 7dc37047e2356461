#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/setting.hpp"
#include "boards/cube/script.hpp"

namespace ttt::boards::cube {

constexpr int kHighestPort = 65535;
constexpr int kHighestModulePort = kHighestPort - 7;

struct CubeSettings {
  std::string game = "pipes";
  int level = 1;
  std::string modules = "own";
  std::string pictures;
  int port = 9999;
  int module_port = 10000;
  int twist_ms = 300;

  [[nodiscard]] bool external() const { return modules == "external"; }
  /// Reads the game, or returns nothing if the modules are external.
  [[nodiscard]] std::optional<Script> script() const;
  [[nodiscard]] std::vector<Setting> bind();
};

}  // namespace ttt::boards::cube
