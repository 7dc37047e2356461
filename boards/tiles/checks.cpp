#include <fmt/core.h>

#include "boards/grid/tester.hpp"
#include "boards/tiles/error_codes.hpp"
#include "boards/tiles/kind.hpp"

namespace ttt::boards {

void TilesKind::run_checks(Tester& tester) const {
  using Status = core::TilesStatus;
  const bool free = tester.check("buttons_at_rest", [&] {
    const CellSet down(tester.hold<Status>(core::TilesCommand(), Tester::kMoment).down);
    if (down.empty()) return "No button is down.";
    throw fault(codes::kButtonStuck,
                fmt::format("A button is down at {}, which blocks every move.", game::cells_in_words(down)),
                "Free it, or look for a short.");
  });
  tester.check("servos", [&]() -> Tester::Result {
    Tester::Result result = "Every tile shows X, O and blank.";
    for (const Piece face : {Piece::kVisitor, Piece::kRobot, Piece::kEmpty}) {
      const Board all = Board::parse(std::string(9, static_cast<char>(face)));
      tester.hold<Status>(settings.command(all), hal::Milliseconds(9 * settings.move_ms) + Tester::kMoment);
      const std::string word = face == Piece::kEmpty ? "blank" : letter(face);
      const std::optional<bool> seen = tester.shows(all, fmt::format("Is every tile {}?", word));
      if (!seen) result.reset();
      if (seen == false)
        throw fault(codes::kTileWrong, fmt::format("Not every tile is {}.", word),
                    "Correct tiles.box_N_degrees for that box. If it does not move at all, check the servos' supply.");
    }
    return result;
  });
  if (!free) return;
  tester.check("buttons", [&] {
    return tester.try_each_cell(
        "press the button of", [&](Cell cell) { tester.model()->tap(cell, Piece::kVisitor); },
        [&](CellSet) {
          return CellSet(tester
                             .watch<Status>(settings.command({}), Tester::kPersonTimeout,
                                            [](const Status& now) { return now.pressed != 0; })
                             .pressed);
        });
  });
}

}  // namespace ttt::boards
