#include "exhibition/picked_strategy.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"

namespace ttt::exhibition {
namespace {

/// Viewers and logs know a strategy by its name alone, so a draft may not borrow the name of another.
Draft under_own_name(Draft draft, const StrategyFolder& strategies) {
  const auto namesake = [&](const StrategyFolder::Entry& entry) { return lower(entry.name) == lower(draft.name()); };
  if (std::ranges::none_of(strategies.entries(), namesake)) return draft;
  return draft.renamed(draft.name() + " (Workshop)");
}

void play_against_every_reply(game::Strategy& strategy) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::seconds kEnough{1};
  constexpr std::size_t kLeastBoards = 2;
  std::vector<game::Board> boards{game::Board()};
  std::set<std::string> known;
  const auto add_replies = [&](const game::Board& board) {
    if (game::outcome(board)) return;
    for (const game::Cell cell : board.cells(game::Piece::kEmpty)) {
      const game::Board next = board.with(cell, game::Piece::kVisitor);
      if (!game::outcome(next) && known.insert(next.text()).second) boards.push_back(next);
    }
  };
  add_replies(game::Board());

  Random random(1);
  Clock::time_point end;
  for (std::size_t at = 0; at < boards.size() && (at < kLeastBoards || Clock::now() < end); ++at) {
    add_replies(boards[at].with(game::ask(strategy, boards[at], random).cell, game::Piece::kRobot));
    if (at == 0) end = Clock::now() + kEnough;  // The first move includes the interpreter's start.
  }
}

}  // namespace

PickedStrategy PickedStrategy::from(const JsonValue& fields, const std::string& key, const StrategyFolder& strategies) {
  if (!fields.has("text") && !fields.has("answers")) {
    return {fields.text(key), std::nullopt, strategies.take(fields.text(key))};
  }
  const Draft draft = under_own_name(Draft(fields), strategies);
  return {draft.name(), draft, draft.make(strategies.options())};
}

void PickedStrategy::try_out(const StrategyFolder& strategies) const {
  if (draft && draft->table()) return draft->table()->throw_first_failure();
  if (!draft && strategies.find(name).built_in) return;
  // A copy is tried, so that a script which remembers its moves begins its first real game with none.
  game::StrategyOptions quiet = strategies.options();
  quiet.on_print = quiet.on_warning = [](std::string_view /*line*/) {};
  play_against_every_reply(*(draft ? draft->make(quiet) : game::make_strategy(strategies.find(name).source, quiet)));
}

}  // namespace ttt::exhibition
