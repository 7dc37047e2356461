#include <fmt/core.h>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/robot_options.hpp"
#include "app/signals.hpp"
#include "app/table_options.hpp"
#include "base/text.hpp"
#include "controller/narration.hpp"
#include "controller/result_json.hpp"
#include "evaluation/hands.hpp"
#include "rig/rig.hpp"

namespace ttt::app {
namespace {

using game::Piece;

struct PlayArguments {
  RobotOptions robot;
  std::optional<Seed> seed;
  std::optional<std::string> first;
  bool json = false;
};

/// Plays games in the terminal until the input ends or the player leaves.
class Games {
 public:
  Games(const PlayArguments& options, const controller::Config& config)
      : json_(options.json),
        robot_starts_(options.first == "robot"),
        seed_(options.seed.value_or(fresh_seed())),
        strategy_(make_strategy(config, &stop_on_signals())),
        stop_(stop_on_signals()),
        rig_(config, seed_, stop_) {}

  int play() {
    tell(fmt::format("You are X. The {} is O, and plays the strategy {}. Type q to leave.",
                     rig_.simulated() != nullptr ? "simulated robot" : "robot", strategy_->name()));
    rig_.simulated() != nullptr ? play_simulated(rig_.simulated()->plant().pieces()) : play_real();
    tell(fmt::format("\nYou {}, the robot {}, drawn {}. Goodbye.", score(game::Outcome::kVisitor),
                     score(game::Outcome::kRobot), score(game::Outcome::kDraw)));
    JsonObject summary;
    for (const game::Outcome outcome : {game::Outcome::kRobot, game::Outcome::kVisitor, game::Outcome::kDraw}) {
      summary.set(game::name(outcome), score(outcome));
    }
    if (json_) say(summary);
    return last_.status == controller::Status::kFault ? last_.exit_status() : kExitDone;
  }

 private:
  int& score(game::Outcome outcome) { return scores_.at(static_cast<std::size_t>(outcome)); }

  /// With --json, words for people go to standard error.
  void tell(const std::string& words) const { json_ ? fmt::print(stderr, "{}\n", words) : say(words); }

  /// Returns the player's answer in lower case, or nothing if the player has left.
  std::optional<std::string> ask(std::string_view prompt) {
    if (stop_.raised()) return std::nullopt;
    const std::string answer = lower(trim(read_line(json_ ? "" : prompt).value_or("q")));
    return answer == "q" || answer == "quit" || answer == "exit" ? std::nullopt : std::optional(answer);
  }

  void press_run() {
    const bool was_over = last_.outcome.has_value();
    last_ = rig_.press_run(*strategy_, seed_++);
    if (json_) say(result_json(last_).set("robot_s", hal::seconds(last_.time())));
    if (last_.reading) tell("\n" + describe_reading(last_));
    tell(fmt::format("{} [{:.1f} s]", describe(last_), hal::seconds(last_.time())));
    if (last_.outcome && !was_over) ++score(*last_.outcome);
  }

  void play_real() {
    while (ask("\nMake your move, put a robot's piece on the platform and press Enter: ")) {
      press_run();
      if (last_.move) tell("\n" + draw_board(board_after(last_)));
    }
  }

  /// Returns false if the player has left.
  bool take_visitors_move(sim::Pieces& pieces) {
    const game::Board board = pieces.board();
    tell("\n" + draw_board(board.text(), true) + "\n");
    const bool opening = board == game::Board();
    while (const auto answer = ask(opening ? "Your cell (1-9), or r to let the robot start: " : "Your cell (1-9): ")) {
      if (opening && *answer == "r") return true;
      const game::Cell cell{answer->size() == 1 ? answer->front() - '0' : 0};
      const bool exists = cell.number >= 1 && cell.number <= 9;
      if (exists && board.at(cell) == Piece::kEmpty) {
        pieces.put(cell, Piece::kVisitor);
        return true;
      }
      tell(fmt::format("{} Free: {}.", exists ? "That cell is taken." : "That is not a cell.",
                       game::cells_in_words(board.cells(Piece::kEmpty))));
    }
    return false;
  }

  /// Returns false if the player has left.
  bool play_one_game(sim::Pieces& pieces) {
    pieces.lay_out({});
    last_ = {};
    for (bool visitors_move = !robot_starts_; !last_.outcome; visitors_move = last_.code.empty()) {
      if (visitors_move && !take_visitors_move(pieces)) return false;
      if (!last_.code.empty() && !ask("Press Enter to press Run again: ")) return false;
      if (Random hand(seed_); evaluation::put_back_if_asked(last_, rig_.simulated()->plant(), hand))
        tell("(Simulated: the head is pushed back to its neutral place.)");
      pieces.supply();
      press_run();
    }
    tell("\n" + draw_board(pieces.board().text()));
    return true;
  }

  void play_simulated(sim::Pieces& pieces) {
    while (play_one_game(pieces)) {
      if (ask("\nAnother game? [Y/n] ").value_or("n").starts_with('n')) return;
    }
  }

  bool json_;
  bool robot_starts_;
  Seed seed_;
  std::unique_ptr<game::Strategy> strategy_;
  const StopFlag& stop_;
  rig::Rig rig_;
  controller::TurnResult last_;
  std::array<int, 3> scores_{};
};

}  // namespace

void add_play(Command& program) {
  const auto options = std::make_shared<PlayArguments>();
  Command command = program.add("play", "Whole games in the terminal",
                                {"ttt play", "ttt play --first robot --strategy easy", "ttt play --config robot.toml"});
  options->robot.add_all(command);
  options->robot.add_plant(command);
  command.text("--first", "SIDE", options->first, "Who starts on the simulated table: visitor or robot")
      .one_of({"visitor", "robot"});
  command.seed(options->seed);
  command.json(options->json);
  command.action([options] {
    const controller::Config config = options->robot.load_any_table();
    if (config.table_kind() == nullptr) return Games(*options, config).play();
    return TableOptions{.first = options->first, .seed = options->seed, .json = options->json}.play(config);
  });
}

}  // namespace ttt::app
