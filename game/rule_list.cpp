#include "game/rule_list.hpp"

#include "base/text.hpp"
#include "game/enumerable_strategy.hpp"
#include "game/symmetry.hpp"

namespace ttt::game {
namespace {

bool covers(const Board& board, Piece piece, CellSet cells) { return (board.cells(piece) & cells) == cells; }

class RuleStrategy final : public EnumerableStrategy {
 public:
  RuleStrategy(std::string name, RuleList list) : name_(std::move(name)), list_(std::move(list)) {
    list_.rules.emplace_back(kAnyCell);
  }

  [[nodiscard]] std::string name() const override { return name_; }

  [[nodiscard]] Offer offer(const Board& board) const override {
    for (const Rule& rule : list_.rules) {
      const CellSet cells = rule.cells(board);
      if (!cells.empty()) return {list_.ties == Ties::kLowest ? CellSet().with(cells.nth(0)) : cells, rule.name()};
    }
    return {};
  }

 private:
  std::string name_;
  RuleList list_;
};

}  // namespace

constinit const Tactic kAnyCell{"any", "I took any free cell.",
                                [](const Board& board) { return board.cells(Piece::kEmpty); }};

std::optional<Pattern> Pattern::parse(std::string_view typed) {
  Pattern pattern;
  Cell cell{0};
  for (const char letter : lower(typed)) {
    if (std::string_view(" \t\n/|,;").find(letter) != std::string_view::npos) continue;
    if (++cell.number > 9) return std::nullopt;
    if (letter == 'x') {
      pattern.visitor = pattern.visitor.with(cell);
    } else if (letter == 'o') {
      pattern.robot = pattern.robot.with(cell);
    } else if (letter == '.' || letter == '-' || letter == '_') {
      pattern.empty = pattern.empty.with(cell);
    } else if (letter == '*') {
      pattern.play = pattern.play.with(cell);
    } else if (letter != '?') {
      return std::nullopt;
    }
  }
  return cell.number == 9 ? std::optional(pattern) : std::nullopt;
}

std::string Pattern::text() const {
  std::string cells(kCells.size(), '?');
  for (const Cell cell : visitor) cells[cell.index()] = 'X';
  for (const Cell cell : robot) cells[cell.index()] = 'O';
  for (const Cell cell : empty) cells[cell.index()] = '.';
  for (const Cell cell : play) cells[cell.index()] = '*';
  return cells.insert(6, "/").insert(3, "/");
}

Rule::Rule(const Pattern& pattern, bool symmetric) : name_(pattern.text()) {
  for (const Symmetry image : kSymmetries) {
    images_.push_back({image(pattern.visitor), image(pattern.robot), image(pattern.empty), image(pattern.play)});
    if (!symmetric) break;
  }
}

CellSet Rule::cells(const Board& board) const {
  if (tactic_ != nullptr) return tactic_->cells(board);
  CellSet offered;
  for (const Pattern& image : images_) {
    const bool fits = covers(board, Piece::kVisitor, image.visitor) && covers(board, Piece::kRobot, image.robot) &&
                      covers(board, Piece::kEmpty, image.empty | image.play);
    if (fits) offered = offered | image.play;
  }
  return offered;
}

std::unique_ptr<Strategy> make_rule_strategy(std::string name, RuleList list) {
  return std::make_unique<RuleStrategy>(std::move(name), std::move(list));
}

}  // namespace ttt::game
