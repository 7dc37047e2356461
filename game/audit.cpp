#include "game/audit.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/error_codes.hpp"
#include "game/enumerable_strategy.hpp"
#include "game/error_codes.hpp"
#include "game/perfect.hpp"
#include "game/symmetry.hpp"

namespace ttt::game {
namespace {

/// A strategy that uses chance is asked about a board until this many answers in a row bring nothing new.
constexpr int kRepeats = 16;

/// Every answer that a strategy is known to give.
class Answers {
 public:
  Answers(Strategy& strategy, const AuditOptions& options)
      : strategy_(strategy),
        enumerable_(dynamic_cast<EnumerableStrategy*>(&strategy)),
        options_(options),
        random_(options.seed) {}

  [[nodiscard]] const std::vector<Choice>& on(const Board& board) const { return choices_[index_of(board)]; }
  [[nodiscard]] bool complete() const { return enumerable_ != nullptr; }
  [[nodiscard]] bool vary() const { return vary_; }

  /// Asks the strategy about a board, and returns whether a new answer came.
  bool ask_once(const Board& board) {
    check_limits();
    if (enumerable_ == nullptr) return add(board, ask(strategy_, board, random_));
    const Offer offer = enumerable_->offer(board);
    for (const Cell cell : offer.cells) add(board, {cell, std::string(offer.rule)});
    return false;
  }

  void ask_until_settled(const Board& board, int repeats) {
    const auto possible = static_cast<std::size_t>(board.cells(Piece::kEmpty).size());
    for (int stale = 0; stale < repeats && on(board).size() < possible;) stale = ask_once(board) ? 0 : stale + 1;
  }

 private:
  bool add(const Board& board, Choice choice) {
    std::vector<Choice>& known = choices_[index_of(board)];
    const auto place = std::ranges::lower_bound(known, choice.cell, {}, &Choice::cell);
    if (place != known.end() && place->cell == choice.cell) return false;
    known.insert(place, std::move(choice));
    vary_ = vary_ || known.size() > 1;
    return true;
  }

  void check_limits() const {
    if (options_.stop != nullptr && options_.stop->raised()) throw fault(codes::kStopped, "The audit was stopped.", "");
    if (!options_.time_limit || std::chrono::steady_clock::now() - start_ < *options_.time_limit) return;
    throw fault(codes::kAuditTimeout,
                fmt::format("The audit of {} did not finish within {:g} s.", strategy_.name(),
                            std::chrono::duration<double>(*options_.time_limit).count()),
                "Make the strategy quicker, for example by remembering the boards that it has worked out.");
  }

  Strategy& strategy_;
  EnumerableStrategy* enumerable_;
  AuditOptions options_;
  Random random_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::vector<std::vector<Choice>> choices_{kArrangements};
  bool vary_ = false;
};

/// A strategy that cannot list its choices shows its use of chance only when it is asked again. The openings, where
/// chance is most often used, and a spread of other boards are enough for that, and spare a slow strategy the rest.
void look_for_chance(Answers& answers, const std::vector<Board>& positions) {
  constexpr std::size_t kSpread = 8;
  for (std::size_t at = 0; at < positions.size() && !answers.vary(); ++at) {
    const bool opening = positions[at].cells(Piece::kEmpty).size() >= 7;
    if (opening || at % kSpread == 0) answers.ask_until_settled(positions[at], opening ? 3 : 1);
  }
}

AuditedMove judged(const Board& board, const Choice& choice) {
  const CellSet sound = sound_cells(board);
  return {board, Piece::kRobot, choice.cell, choice.rule, sound.contains(choice.cell) ? CellSet() : sound};
}

/// The search is breadth-first, so the first loss that it meets is a shortest one.
std::vector<AuditedMove> shortest_loss(const Answers& answers, Piece first) {
  std::vector<std::optional<AuditedMove>> reached_by(kArrangements);
  std::vector<Board> queue{Board()};
  const auto follow = [&](AuditedMove move) {
    const Board next = move.board.with(move.cell, move.side);
    if (reached_by[index_of(next)]) return;
    reached_by[index_of(next)] = std::move(move);
    queue.push_back(next);
  };
  for (std::size_t at = 0; at < queue.size(); ++at) {
    Board board = queue[at];
    if (outcome(board) == Outcome::kVisitor) {
      std::vector<AuditedMove> game;
      for (; board != Board(); board = game.front().board) game.insert(game.begin(), *reached_by[index_of(board)]);
      return game;
    }
    if (outcome(board)) continue;
    const CellSet empty = board.cells(Piece::kEmpty);
    if ((empty.size() % 2 == 1 ? first : opponent(first)) == Piece::kRobot) {
      for (const Choice& choice : answers.on(board)) follow(judged(board, choice));
    } else {
      for (const Cell cell : empty) follow({board, Piece::kVisitor, cell});
    }
  }
  return {};
}

}  // namespace

Audit audit(Strategy& strategy, const AuditOptions& options) {
  std::vector<Board> positions = robot_positions();
  std::ranges::stable_sort(positions, {}, [](const Board& board) { return -board.cells(Piece::kEmpty).size(); });

  Answers answers(strategy, options);
  for (const Board& board : positions) answers.ask_once(board);
  if (!answers.complete()) look_for_chance(answers, positions);

  Audit result{.positions = static_cast<int>(positions.size()),
               .uses_chance = answers.vary(),
               .sampled = answers.vary() && !answers.complete()};
  for (const Board& board : positions) {
    if (result.sampled) answers.ask_until_settled(board, kRepeats);
    for (const Choice& choice : answers.on(board)) {
      if (sound_cells(board).contains(choice.cell)) continue;
      result.mistakes.push_back(judged(board, choice));
      break;
    }
  }

  const std::vector<AuditedMove> first = shortest_loss(answers, Piece::kRobot);
  const std::vector<AuditedMove> second = shortest_loss(answers, Piece::kVisitor);
  result.can_lose_first = !first.empty();
  result.can_lose_second = !second.empty();
  result.losing_game = second.empty() || (!first.empty() && first.size() < second.size()) ? first : second;
  return result;
}

}  // namespace ttt::game
