#include <fmt/core.h>

#include <algorithm>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/robot_options.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "controller/decision.hpp"
#include "controller/narration.hpp"
#include "controller/result_json.hpp"

namespace ttt::app {
namespace {

struct MoveArguments {
  RobotOptions robot;
  std::vector<std::string> boards;
  std::optional<Seed> seed;
  bool json = false;
};

/// Prints the answer to one board, and returns its exit status.
int answer(const std::string& typed, const std::string& where, game::Strategy& strategy, Seed seed, bool json) {
  controller::TurnResult result;
  try {
    result = controller::decide(vision::BoardReading::of(game::Board::parse(typed)), strategy, seed);
  } catch (const Error& error) {
    log::error(where + error.what());
    result.fail(error);
    result.status = controller::Status::kRefused;
    if (json) say(result_json(result));
    return static_cast<int>(error.kind());
  }
  json ? say(result_json(result)) : say(fmt::format("{}  {}", result.reading->text(), describe(result)));
  return result.exit_status();
}

int run_move(const MoveArguments& options) {
  const std::unique_ptr<game::Strategy> strategy = make_strategy(options.robot.load_any_table());
  Seed seed = options.seed.value_or(fresh_seed());
  int status = kExitDone;
  const auto take = [&](const std::string& typed, const std::string& where) {
    status = std::max(status, answer(typed, where, *strategy, seed++, options.json));
  };
  for (const std::string& typed : options.boards) take(typed, "");
  if (!options.boards.empty()) return status;

  std::size_t number = 0;
  while (const std::optional<std::string> line = read_line()) {
    ++number;
    const std::string_view typed = trim(*line);
    if (!typed.empty() && !typed.starts_with('#')) take(*line, fmt::format("Line {}: ", number));
  }
  return status;
}

}  // namespace

void add_move(Command& program) {
  const auto options = std::make_shared<MoveArguments>();
  Command command = program.add("move", "Only the decision: the robot's move on each board",
                                {"ttt move xx./.o./...", "ttt move --strategy perfect --json < boards.txt"});
  command.texts("boards", "BOARD", options->boards, "Without any, a board on each line of standard input");
  options->robot.add_config(command);
  options->robot.add_strategy(command);
  command.seed(options->seed);
  command.json(options->json);
  command.action([options] { return run_move(*options); });
}

}  // namespace ttt::app
