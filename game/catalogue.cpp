#include "game/catalogue.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "game/tactics.hpp"

namespace ttt::game {
namespace {

class Flat : public Strategy {
 public:
  [[nodiscard]] std::string name() const override { return "flat"; }

  Choice choose(const Board& board, Random& random) override {
    for (const Tactic& tactic : tactics()) {
      const CellSet cells = tactic.cells(board);
      if (!cells.empty()) return {cells.nth(random.below(cells.size())), std::string(tactic.name)};
    }
    return {};
  }
};

}  // namespace

std::unique_ptr<Strategy> make_strategy(const std::string& named, const StrategyOptions& /*options*/) {
  if (lower(named) == "flat") return std::make_unique<Flat>();
  throw bad_input("unknown_strategy", fmt::format("There is no strategy {}.", quote(named)), "Use flat.");
}

}  // namespace ttt::game
