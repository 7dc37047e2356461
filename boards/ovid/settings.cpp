#include "boards/ovid/settings.hpp"

#include <algorithm>

namespace ttt::boards {

std::vector<Setting> OvidSettings::bind() {
  std::vector<Setting> all = players.bind("ovid");
  all.insert(
      all.end(),
      {
          Setting::choice("ovid.game", game, "What the board referees: ovid or tic-tac-toe.", {"ovid", "tic-tac-toe"}),
          Setting::choice("ovid.moves", moves, "Where a token may go: orthogonal, lines, king or free.",
                          ovid_variant_names()),
          Setting::choice("ovid.sensors", sensors,
                          "reed: two switches a hole. optical: a beam that a token breaks, and a magnet in "
                          "each O. reflective: the same with a beam that it reflects.",
                          {"reed", "optical", "reflective"}),
          {"ovid.settle_ms", &settle_ms, "The sensors must read the same for this long before they are believed.", 30,
           2000},
      });
  return all;
}

const OvidRules& OvidSettings::variant() const { return *std::ranges::find(ovid_variants(), moves, &OvidRules::name); }

Sensors OvidSettings::sensor_kind() const {
  if (sensors == "reed") return Sensors::kReed;
  return sensors == "optical" ? Sensors::kOptical : Sensors::kReflective;
}

}  // namespace ttt::boards
