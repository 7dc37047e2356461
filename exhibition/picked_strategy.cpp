#include "exhibition/picked_strategy.hpp"

#include <algorithm>
#include <deque>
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

/// Plays whole games, one after another, since a script may follow a game from move to move.
class Rehearsal {
 public:
  explicit Rehearsal(game::Strategy& strategy) : strategy_(strategy) {}

  /// Tries every reply of the visitor's, or as many as a second allows. Throws the strategy's first fault.
  void run() {
    play(game::Board(), {});
    for (const game::Cell cell : game::Board().cells(game::Piece::kEmpty)) {
      openings_.push_front({game::Board().with(cell, game::Piece::kVisitor), {}});
    }
    for (; !openings_.empty() && !out_of_time(); openings_.pop_front()) {
      play(openings_.front().start, openings_.front().replies);
    }
  }

 private:
  using Clock = std::chrono::steady_clock;

  /// The board of the robot's first move, and the visitor's first replies.
  struct Opening {
    game::Board start;
    std::vector<game::Cell> replies;
  };

  [[nodiscard]] bool out_of_time() const {
    constexpr int kLeastMoves = 2;
    return moves_ >= kLeastMoves && Clock::now() >= end_;
  }

  void play(const game::Board& start, const std::vector<game::Cell>& planned) {
    constexpr std::chrono::seconds kEnough{1};
    Opening played{start, {}};
    for (game::Board board = start; !game::outcome(board) && !out_of_time();) {
      board = board.with(game::ask(strategy_, board, random_).cell, game::Piece::kRobot);
      if (++moves_ == 1) end_ = Clock::now() + kEnough;  // The first move includes the interpreter's start.
      if (game::outcome(board)) return;
      // A strategy that uses chance may have taken the cell that was planned.
      const std::size_t turn = played.replies.size();
      const bool as_planned = turn < planned.size() && board.at(planned[turn]) == game::Piece::kEmpty;
      const game::Cell reply = as_planned ? planned[turn] : *board.cells(game::Piece::kEmpty).begin();
      plan_other_replies(played, board, reply);
      played.replies.push_back(reply);
      board = board.with(reply, game::Piece::kVisitor);
    }
  }

  void plan_other_replies(const Opening& played, const game::Board& board, game::Cell taken) {
    for (const game::Cell cell : board.cells(game::Piece::kEmpty)) {
      const game::Board next = board.with(cell, game::Piece::kVisitor);
      if (game::outcome(next) || !known_.insert(next.text()).second || cell == taken) continue;
      openings_.emplace_back(played).replies.push_back(cell);
    }
  }

  game::Strategy& strategy_;
  Random random_{1};
  std::deque<Opening> openings_;
  std::set<std::string> known_;
  int moves_ = 0;
  Clock::time_point end_;
};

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
  Rehearsal(*(draft ? draft->make(quiet) : game::make_strategy(strategies.find(name).source, quiet))).run();
}

}  // namespace ttt::exhibition
