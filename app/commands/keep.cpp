#include "replay/keep.hpp"

#include <fmt/core.h>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "base/error_codes.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "replay/library.hpp"
#include "replay/replay.hpp"
#include "replay/report/inputs.hpp"

namespace ttt::app {
namespace {

struct KeepArguments {
  std::string turn;
  std::string board;
  std::string out;
  bool json = false;
};

int run_keep(const KeepArguments& options) {
  const replay::Input input = replay::parse_input(options.turn);
  if (!input.line) {
    throw bad_input(codes::kBadCall, fmt::format("{} names no line.", quote(options.turn)),
                    "Name the turn as `ttt replay` prints it, such as day.jsonl:2101.");
  }
  const game::Board board = game::Board::parse(options.board);
  replay::RecordedTurn turn = replay::require_turn(input.file, *input.line);
  turn.true_board = board;
  const replay::Replayed replayed = replay::Replayer({}).replay(turn);
  const std::size_t files = replay::keep_turn(turn, board, options.out);
  if (!replay::shows_cells(turn))
    log::warn("The turn ended before the cells were read, so no change can make it read that board.");

  if (options.json) {
    say(JsonObject()
            .set("out", options.out)
            .set("true_board", board.text())
            .set("files", files)
            .set("differs", replayed.difference.has_value()));
  } else {
    say(fmt::format("Kept the turn in {}{}.", options.out, files > 0 ? ", with its pictures beside it" : ""));
    say(replayed.difference ? fmt::format("Replaying it exits 1 for now: {}.", replayed.difference->words)
                            : fmt::format("It is read as {}, so replaying it exits 0.", board.text()));
  }
  return kExitDone;
}

}  // namespace

void add_keep(Command& program) {
  const auto options = std::make_shared<KeepArguments>();
  Command command = program.add("keep", "Save one recorded turn with its true board, as a test for `ttt replay`",
                                {"ttt keep day.jsonl:2101 --board x../.o./..x --out kept/shadow.jsonl"});
  command.text("turn", "FILE:LINE", options->turn, "The turn, as `ttt replay` prints it").required();
  command.text("--board", "B", options->board, "The board that really lay on the table").required();
  command.text("--out", "FILE", options->out, "The log to write; the turn's pictures go beside it").required();
  command.json(options->json);
  command.action([options] { return run_keep(*options); });
}

}  // namespace ttt::app
