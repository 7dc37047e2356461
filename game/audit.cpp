#include "game/audit.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/error_codes.hpp"
#include "game/answer_table.hpp"
#include "game/enumerable_strategy.hpp"
#include "game/error_codes.hpp"
#include "game/perfect.hpp"
#include "game/script/scripts.hpp"
#include "game/symmetry.hpp"

namespace ttt::game {
namespace {

/// A strategy that uses chance is asked about a board until this many answers in a row bring nothing new.
constexpr int kRepeats = 16;
/// An unsettled board is asked this many times running in each round.
constexpr int kAsksInRound = 4;

/// Every answer that a strategy is known to give. Survey in script/runner.py asks the same questions in a browser.
class Answers {
 public:
  Answers(Strategy& strategy, const AuditOptions& options)
      : strategy_(strategy), options_(options), random_(options.seed) {}

  [[nodiscard]] const std::vector<Choice>& on(const Board& board) const { return choices_[index_of(board)]; }
  [[nodiscard]] bool complete() const { return dynamic_cast<EnumerableStrategy*>(&strategy_) != nullptr; }
  [[nodiscard]] bool vary() const { return vary_; }

  void collect(const std::vector<Board>& positions) {
    if (const auto* const table = dynamic_cast<AnswerTable*>(&strategy_)) {
      table->throw_first_failure();
      for (const Board& board : positions) {
        for (const AnswerTable::Answer& answer : table->answers(board)) add(board, answer.choice);
      }
    } else if (const auto* const enumerable = dynamic_cast<EnumerableStrategy*>(&strategy_)) {
      for (const Board& board : positions) {
        const Offer offer = enumerable->offer(board);
        for (const Cell cell : offer.cells) add(board, {cell, std::string(offer.rule)});
      }
    } else {
      ask_each(positions);
      look_for_chance(positions);
      while (vary_ && ask_the_unsettled(positions)) {
      }
    }
  }

 private:
  /// A strategy that cannot list its choices shows its use of chance only when it is asked again. The openings, where
  /// chance is most often used, and a spread of other boards are enough for that, and spare a slow strategy the rest.
  void look_for_chance(const std::vector<Board>& positions) {
    constexpr std::size_t kSpread = 8;
    std::vector<Board> again;
    for (std::size_t at = 0; at < positions.size(); ++at) {
      const int empty = positions[at].cells(Piece::kEmpty).size();
      if (empty >= 7 || (empty > 1 && at % kSpread == 0)) again.insert(again.end(), empty >= 7 ? 3 : 1, positions[at]);
    }
    ask_each(again);
  }

  /// Returns whether there was any board left to ask about.
  bool ask_the_unsettled(const std::vector<Board>& positions) {
    std::vector<Board> again;
    for (const Board& board : positions) {
      if (std::ssize(on(board)) == board.cells(Piece::kEmpty).size()) continue;
      const int asks = std::clamp(kRepeats - stale_[index_of(board)], 0, kAsksInRound);
      again.insert(again.end(), static_cast<std::size_t>(asks), board);
    }
    ask_each(again);
    return !again.empty();
  }

  void ask_each(const std::vector<Board>& boards) {
    if (auto* const script = dynamic_cast<ProcessStrategy*>(&strategy_)) {
      script->choose_each(boards, random_,
                          [this](const Board& board, Choice choice) { add(board, std::move(choice)); });
    } else {
      for (const Board& board : boards) add(board, ask(strategy_, board, random_));
    }
  }

  void add(const Board& board, Choice choice) {
    check_limits();
    std::vector<Choice>& known = choices_[index_of(board)];
    const auto place = std::ranges::lower_bound(known, choice.cell, {}, &Choice::cell);
    const bool fresh = place == known.end() || place->cell != choice.cell;
    stale_[index_of(board)] = fresh ? 0 : stale_[index_of(board)] + 1;
    if (fresh) known.insert(place, std::move(choice));
    vary_ = vary_ || known.size() > 1;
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
  AuditOptions options_;
  Random random_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::vector<std::vector<Choice>> choices_{kArrangements};
  /// For each board, the number of answers in a row that brought nothing new.
  std::vector<int> stale_ = std::vector<int>(kArrangements);
  bool vary_ = false;
};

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
  answers.collect(positions);

  Audit result{.positions = static_cast<int>(positions.size()),
               .uses_chance = answers.vary(),
               .sampled = answers.vary() && !answers.complete()};
  for (const Board& board : positions) {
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
