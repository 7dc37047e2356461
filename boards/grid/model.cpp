#include "boards/grid/model.hpp"

#include <utility>

namespace ttt::boards {

std::vector<Cell> typed_cells(std::string_view line) {
  std::vector<Cell> cells;
  if (line.starts_with('-') || line.find_first_not_of("123456789 \t,;->") != std::string_view::npos) return cells;
  for (const char letter : line) {
    if (letter >= '1' && letter <= '9') cells.push_back({letter - '0'});
  }
  return cells.size() > 2 ? std::vector<Cell>() : cells;
}

void Model::tick() {
  ++now_ms_;
  if (actions_.empty() || --actions_.front().first > 0) return;
  actions_.front().second();
  actions_.pop_front();
}

void Model::set_contacts(unsigned closed) {
  bouncing_ = closed ^ std::exchange(closed_, closed);
  bounce_until_ms_ = now_ms_ + kBounceMs;
}

unsigned Model::contacts() {
  return now_ms_ < bounce_until_ms_ ? closed_ ^ (bouncing_ & static_cast<unsigned>(random_.next())) : closed_;
}

bool Model::obey(std::string_view line) {
  const bool for_o = line.starts_with('o');
  const std::vector<Cell> cells = typed_cells(line.substr(for_o || line.starts_with('x') ? 1 : 0));
  for (const Cell cell : cells) tap(cell, for_o ? Piece::kRobot : Piece::kVisitor);
  return !cells.empty();
}

}  // namespace ttt::boards
