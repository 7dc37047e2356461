#include <fmt/core.h>

#include "boards/grid/tester.hpp"
#include "boards/mole/error_codes.hpp"
#include "boards/mole/kind.hpp"
#include "boards/mole/model.hpp"

namespace ttt::boards {

namespace {

Tester::Result check_pads_at_rest(Tester& tester, const MoleSettings& settings) {
  CellSet slow;
  CellSet restless;
  tester.hold<core::MoleStatus>(settings.command({}), Tester::kMoment);
  tester.watch<core::MoleStatus>(settings.command({}), std::chrono::seconds(1), [&](const core::MoleStatus& now) {
    for (const Cell pad : game::kCells) {
      const int rest = now.rest_counts[pad.index()];
      const int needed = settings.threshold(pad);
      if (rest + needed > core::kMostCounts) slow = slow.with(pad);
      if (now.counts[pad.index()] - rest > needed / 2) restless = restless.with(pad);
    }
    return false;
  });
  if (!slow.empty())
    throw fault(codes::kPadDead, fmt::format("A pad charges too slowly or never, at {}.", game::cells_in_words(slow)),
                "Check its resistor to 5 V, look for a short to ground, and keep its wire short.");
  if (!restless.empty())
    throw fault(codes::kPadNoisy,
                fmt::format("A pad reads half a touch or more at {}.", game::cells_in_words(restless)),
                "Keep hands off, lead its wire away from the others, and run `ttt mole --calibrate`.");
  return "Every pad is quiet, with room for a touch.";
}

Tester::Result check_hammer(Tester& tester, const MoleSettings& settings) {
  core::MoleCommand down = settings.command({});
  down.rest_us = down.strike_us;
  tester.hold<core::MoleStatus>(down, Tester::kMoment);
  tester.hold<core::MoleStatus>(settings.command({}), Tester::kMoment);
  const auto* const model = tester.model<MoleModel>();
  const std::optional<bool> struck =
      model != nullptr ? model->hammer_blows() > 0 : tester.person().yes_or_no("Did the hammer strike and rise?");
  if (struck == false)
    throw fault(codes::kHammerWrong, "The hammer did not strike.",
                "Check the servo's supply, and the two mole.hammer keys.");
  return struck ? Tester::Result("The hammer strikes.") : std::nullopt;
}

}  // namespace

void MoleKind::run_checks(Tester& tester) const {
  using Status = core::MoleStatus;
  const bool quiet = tester.check("pads_at_rest", [&] { return check_pads_at_rest(tester, settings); });
  tester.check("pixels", [&] {
    const Board pattern = Board::parse("X..X....O");
    tester.hold<Status>(settings.command(pattern), Tester::kMoment);
    const std::optional<bool> seen = tester.shows(pattern, "Are cells 1 and 4 green, cell 9 red, and the others dark?");
    if (seen == false)
      throw fault(codes::kStripWrong, "The pixels do not show what was sent.",
                  "If cell 6 is lit in place of 4, change mole.strip. The strip must begin at cell 1.");
    return seen ? Tester::Result("The pixels are in the order that the config says.") : std::nullopt;
  });
  tester.check("hammer", [&] { return check_hammer(tester, settings); });
  tester.check("restart_button", [&]() -> Tester::Result {
    if (!tester.invite("Press Enter, then the restart button.")) return std::nullopt;
    if (auto* const model = tester.model<MoleModel>()) model->press_restart();
    if (tester
            .watch<Status>(settings.command({}), Tester::kPersonTimeout,
                           [](const Status& now) { return now.restart_pressed; })
            .restart_pressed)
      return "The restart button answers.";
    throw fault(codes::kButtonDead, "The restart button was not sensed.", Tester::kSeeWiring);
  });
  if (!quiet) return;
  const auto sense = [&](CellSet before) {
    return CellSet(
        tester
            .watch<Status>(settings.command({}), Tester::kPersonTimeout,
                           [&](const Status& now) { return now.touched != 0 && (now.touched & before.bits()) == 0; })
            .touched);
  };
  tester.check("pads", [&] {
    return tester.try_each_cell(
        "touch the pad of", [&](Cell cell) { tester.model()->tap(cell, Piece::kVisitor); }, sense);
  });
}

}  // namespace ttt::boards
