#include "boards/grid/tester.hpp"

#include <fmt/core.h>

#include "boards/error_codes.hpp"

namespace ttt::boards {

bool Tester::check(const std::string& name, const std::function<Result()>& body) {
  return checkup_.attempt(name, [&] {
    const Result result = body();
    result ? checkup_.pass(name, *result) : checkup_.skip(name, "It needs somebody at the table.");
  });
}

Tester::Result Tester::try_each_cell(const std::string& task, const std::function<void(Cell)>& simulate,
                                     const std::function<CellSet(CellSet)>& sense) const {
  if (!invite(fmt::format("Press Enter, then {} each cell from 1 to 9 in turn.", task))) return std::nullopt;
  CellSet sensed;
  for (const Cell cell : game::kCells) {
    model() != nullptr ? simulate(cell) : person().advise(fmt::format("Cell {}", cell.number));
    const CellSet before = sensed;
    sensed = sense(before);
    if (sensed.empty() || sensed == before)
      throw fault(codes::kCellDead, fmt::format("Nothing was sensed at cell {}.", cell.number), kSeeWiring);
    if (sensed != CellSet().with(cell))
      throw fault(codes::kCellMiswired,
                  fmt::format("Cell {} was sensed as {}.", cell.number, game::cells_in_words(sensed)), kSeeWiring);
  }
  return "Each of the nine cells answers, and no other with it.";
}

std::optional<bool> Tester::shows(const Board& board, const std::string& question) const {
  return model() != nullptr ? model()->board() == board : person().yes_or_no(question);
}

}  // namespace ttt::boards
