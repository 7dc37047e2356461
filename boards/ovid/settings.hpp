#pragma once

#include "boards/grid/players.hpp"
#include "boards/ovid/rules.hpp"

namespace ttt::boards {

enum class Sensors {
  kReed,        ///< An X closes a hole's first contact, and an O its second.
  kOptical,     ///< Any token opens the first by breaking a beam. The magnet in an O closes the second.
  kReflective,  ///< Any token closes the first by reflecting a beam. The magnet in an O closes the second.
};

/// This is the [ovid] section of the config. bind() describes each key.
struct OvidSettings {
  Players players;
  std::string game = "ovid";
  std::string moves = "lines";
  std::string sensors = "reed";
  int settle_ms = 150;

  [[nodiscard]] std::vector<Setting> bind();
  /// Returns the variant that `moves` names, even if the board is set to referee tic-tac-toe.
  [[nodiscard]] const OvidRules& variant() const;
  /// Returns the rules by which the board referees.
  [[nodiscard]] const Rules& rules() const { return game == "ovid" ? variant() : kTicTacToe; }
  [[nodiscard]] Sensors sensor_kind() const;
};

}  // namespace ttt::boards
