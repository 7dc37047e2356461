#include "game/answer_table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/error_codes.hpp"
#include "base/files.hpp"
#include "base/json_value.hpp"
#include "base/text.hpp"
#include "game/catalogue.hpp"
#include "game/error_codes.hpp"
#include "game/printable.hpp"
#include "game/symmetry.hpp"

namespace ttt::game {
namespace {

constexpr std::string_view kTableFormat = "ttt-answers";
constexpr int kTableVersion = 1;
constexpr std::size_t kMostTablePrints = 40;
constexpr std::size_t kLongestTablePrint = 2000;
constexpr int kMostTimes = 1'000'000;

Error wrong_table(const std::string& problem) { return bad_input(codes::kBadField, problem, ""); }

Board table_position(const std::string& text) {
  if (text.size() == kCells.size() && text.find_first_not_of("XO.") == std::string::npos) {
    Board board;
    for (const Cell cell : kCells) board = board.with(cell, static_cast<Piece>(text[cell.index()]));
    if (may_move(board, Piece::kRobot)) return board;
  }
  throw wrong_table(fmt::format("{} is not a board on which O may move.", quote(text)));
}

std::vector<AnswerTable::Answer> read_answers(const JsonValue& list, const Board& board) {
  std::vector<AnswerTable::Answer> answers;
  CellSet open = board.cells(Piece::kEmpty);
  for (const JsonValue& item : list.items(1, kCells.size())) {
    const std::vector<JsonValue> parts = item.items(3, 3);
    const Cell cell{static_cast<int>(parts[0].whole(1, 9))};
    if (!open.contains(cell)) {
      throw wrong_table(fmt::format("On the board {}, cell {} is taken or given twice.", board.text(), cell.number));
    }
    open = open.without(cell);
    answers.push_back({{cell, printable(parts[1].text())}, static_cast<int>(parts[2].whole(1, kMostTimes))});
  }
  return answers;
}

ScriptFailure read_failure(const JsonValue& error) {
  const std::optional<ScriptFailure::Kind> kind = failure_kind(error.text("kind"));
  if (!kind) throw error["kind"].wrong("a kind of failure");
  return {*kind, error.whole("line", 0, static_cast<int>(kLongestStrategy)),
          printable(error.text("text"), 2 * kLongestReason), printable(error.text("hint"), 2 * kLongestReason)};
}

}  // namespace

struct AnswerTable::Contents {
  struct Position {
    std::vector<Answer> answers;
    /// An index into `failures`.
    std::optional<std::size_t> failure;
  };

  ScriptText script;
  std::vector<std::string> printed;
  /// The failures are in the order in which they first happened. Each has the first board on which it did.
  std::vector<ScriptFailure> failures;
  /// Whether the last failure ended the script, and so stands for the positions that were never reached.
  bool stopped = false;
  std::vector<Position> positions{kArrangements};

  Position& unused(const Board& board) {
    Position& position = positions[index_of(board)];
    if (position.failure) throw wrong_table(fmt::format("The board {} is given twice.", board.text()));
    return position;
  }

  void read(const JsonValue& table) {
    if (!table["format"].is(kTableFormat)) throw wrong_table(fmt::format("Its format is not {}.", kTableFormat));
    if (table["version"].whole(1, kMostTimes) > kTableVersion) throw wrong_table("A newer version of ttt wrote it.");
    script.source = table.text("source");
    if (script.source.size() > kLongestStrategy) {
      throw wrong_table(fmt::format("Its source is larger than the limit of {} KiB.", kLongestStrategy / kKibibyte));
    }
    script.time_limit = std::chrono::milliseconds(table.whole("time_limit_ms", 1, kMostTimes));
    for (const JsonValue& line : table["printed"].items(0, kMostTablePrints)) {
      printed.push_back(printable(line.text(), kLongestTablePrint));
    }
    for (const JsonValue& error : table["errors"].items(0, robot_positions().size())) {
      ScriptFailure& failure = failures.emplace_back(read_failure(error));
      for (const JsonValue& text : error["boards"].items(0, robot_positions().size())) {
        const Board board = table_position(text.text());
        unused(board).failure = failures.size() - 1;
        if (!failure.board) failure.board = board;
      }
    }
    stopped = table.flag("stopped") && !failures.empty();
    const JsonValue answers = table["answers"];
    for (const std::string& text : answers.keys()) {
      const Board board = table_position(text);
      unused(board).answers = read_answers(answers[text], board);
    }
  }

  void require_every_position() const {
    for (const Board& board : robot_positions()) {
      const Position& position = positions[index_of(board)];
      if (position.answers.empty() && !position.failure && !stopped) {
        throw wrong_table(fmt::format("It has no answer for the board {}.", board.text()));
      }
    }
  }
};

AnswerTable::AnswerTable(std::string name, std::string_view json, Positions positions) {
  if (json.size() > kLongestAnswerTable) {
    throw bad_input(codes::kFileTooLarge,
                    fmt::format("The table of answers {} is larger than the limit of {} MiB.", name,
                                kLongestAnswerTable / kMebibyte),
                    "Let the strategy give shorter reasons.");
  }
  const auto contents = std::make_shared<Contents>();
  contents->script.name = std::move(name);
  try {
    contents->read(JsonValue::parse(decode_text(json), "It"));
    if (positions == Positions::kAll) contents->require_every_position();
  } catch (const Error& error) {
    throw bad_input(codes::kBadAnswerTable,
                    fmt::format("{} cannot be read as a table of answers. {}", contents->script.name, error.what()),
                    "Have the Workshop work it out again. For MENACE's boxes, write menace:FILE.");
  }
  contents_ = contents;
}

std::string AnswerTable::name() const { return contents_->script.name; }
const std::string& AnswerTable::source() const { return contents_->script.source; }
const std::vector<std::string>& AnswerTable::printed() const { return contents_->printed; }

std::optional<ScriptFailure> AnswerTable::first_failure() const {
  return contents_->failures.empty() ? std::nullopt : std::optional(contents_->failures.front());
}

void AnswerTable::throw_first_failure() const {
  if (!contents_->failures.empty()) throw explain(contents_->failures.front(), contents_->script);
}

const std::vector<AnswerTable::Answer>& AnswerTable::answers(const Board& board) const {
  const Contents::Position& position = contents_->positions[index_of(board)];
  if (!position.answers.empty()) return position.answers;
  if (position.failure) {
    ScriptFailure failure = contents_->failures[*position.failure];
    failure.board = board;
    throw explain(failure, contents_->script);
  }
  if (contents_->stopped) throw explain(contents_->failures.back(), contents_->script);
  throw fault(codes::kStrategyBadAnswer,
              fmt::format("The table {} has no answer for the board {}.", name(), board.text()),
              "Have the Workshop work it out again.");
}

Choice AnswerTable::choose(const Board& board, Random& random) {
  const std::vector<Answer>& known = answers(board);
  int total = 0;
  for (const Answer& answer : known) total += answer.times;
  int drawn = random.below(total);
  return std::ranges::find_if(known, [&](const Answer& answer) { return (drawn -= answer.times) < 0; })->choice;
}

bool holds_answer_table(const std::string& path) {
  try {
    return lower(path).ends_with(".json") &&
           read_text_file(path, "strategy", kLongestAnswerTable).find(kTableFormat) != std::string::npos;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace ttt::game
