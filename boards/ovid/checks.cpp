#include <fmt/core.h>

#include "boards/grid/tester.hpp"
#include "boards/ovid/error_codes.hpp"
#include "boards/ovid/game_loop.hpp"
#include "boards/ovid/kind.hpp"
#include "boards/ovid/model.hpp"

namespace ttt::boards {

void OvidKind::run_checks(Tester& tester) const {
  using Status = core::OvidStatus;
  const bool empty = tester.check("holes_at_rest", [&] {
    static_cast<void>(tester.invite("Take all the tokens off, then press Enter."));
    if (auto* const model = tester.model<OvidModel>()) {
      model->lay_out({});
      tester.watch<Status>(core::OvidCommand(), Tester::kPersonTimeout, [&](const Status&) { return !model->busy(); });
    }
    const Status status = tester.hold<Status>(core::OvidCommand(), Tester::kMoment);
    const CellSet active =
        ~read_holes(status, settings.sensor_kind()).board.cells(Piece::kEmpty) | CellSet(status.second);
    if (active.empty()) return "Every hole reads as empty.";
    throw fault(codes::kHoleNotEmpty, fmt::format("A token or a magnet is sensed at {}.", game::cells_in_words(active)),
                "If the board is empty, check ovid.sensors, and look for a stuck switch.");
  });
  if (!empty) return;
  for (const Piece side : {Piece::kVisitor, Piece::kRobot}) {
    const auto tokens = [&](const Status& now) { return read_holes(now, settings.sensor_kind()).board.cells(side); };
    const auto sense = [&](CellSet before) {
      return tokens(tester.watch<Status>(core::OvidCommand(), Tester::kPersonTimeout, [&](const Status& now) {
        return now.steady_ms >= settings.settle_ms && !tokens(now).empty() && tokens(now) != before;
      }));
    };
    tester.check(side == Piece::kVisitor ? "x_sensors" : "o_sensors", [&] {
      return tester.try_each_cell(
          fmt::format("move a single {} token to", letter(side)),
          [&](Cell cell) { tester.model<OvidModel>()->lay_out(Board().with(cell, side)); }, sense);
    });
  }
}

}  // namespace ttt::boards
