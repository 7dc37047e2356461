// Win, block, take the centre, or else the lowest empty cell.
//
//   careful --audit                        audits it with the library
//   ttt play --strategy exec:./careful     plays it on the robot

#include <iostream>
#include <string>

#include "game/audit.hpp"

namespace {

using namespace ttt::game;

class Careful : public Strategy {
 public:
  [[nodiscard]] std::string name() const override { return "careful"; }

  Choice choose(const Board& board, ttt::Random& /*random*/) override {
    if (const CellSet cells = winning_cells(board, Piece::kRobot); !cells.empty()) return {cells.nth(0), "win"};
    if (const CellSet cells = winning_cells(board, Piece::kVisitor); !cells.empty()) return {cells.nth(0), "block"};
    if (board.at({5}) == Piece::kEmpty) return {{5}, "centre"};
    return {board.cells(Piece::kEmpty).nth(0), "any"};
  }
};

}  // namespace

int main(int count, char** words) {
  Careful careful;
  if (count > 1 && std::string(words[1]) == "--audit") {
    const Audit result = audit(careful);
    std::cout << "careful: " << result.mistakes.size() << " mistakes in " << result.positions << " positions.\n";
    return 0;
  }
  ttt::Random random(1);
  for (std::string line; std::getline(std::cin, line);) {
    const Choice choice = ask(careful, Board::parse(line), random);
    std::cout << choice.cell.number << ' ' << choice.rule << '\n' << std::flush;
  }
}
