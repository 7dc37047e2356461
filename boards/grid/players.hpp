#pragma once

#include "base/setting.hpp"

namespace ttt::boards {

/// These settings say who plays. A person is always X, and O is the computer or a second person.
struct Players {
  std::string opponent = "computer";
  std::string first = "visitor";

  [[nodiscard]] bool two_people() const { return opponent == "person"; }
  [[nodiscard]] bool computer_first() const { return !two_people() && first == "robot"; }

  [[nodiscard]] std::vector<Setting> bind(const std::string& section) {
    return {
        Setting::choice(section + ".opponent", opponent, "Who plays O: computer or person.", {"computer", "person"}),
        Setting::choice(section + ".first", first, "Who starts against the computer: visitor or robot.",
                        {"visitor", "robot"})};
  }
};

}  // namespace ttt::boards
