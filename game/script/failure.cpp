#include "game/script/failure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "game/error_codes.hpp"

namespace ttt::game {
namespace {

using Kind = ScriptFailure::Kind;

struct Wording {
  ErrorCode code;
  std::string what;
  std::string advice;
};

std::string_view source_line(std::string_view source, int line) {
  for (; line > 1 && !source.empty(); --line) source.remove_prefix(std::min(source.find('\n'), source.size() - 1) + 1);
  return line == 1 ? trim(source.substr(0, source.find('\n'))) : "";
}

/// Whether a taken cell would be an empty one if it were an index into the board, and the script may have used one.
bool may_be_an_index(int number, const ScriptFailure& failure, const ScriptText& script) {
  if (number == 9 || failure.board->at({number + 1}) != Piece::kEmpty) return false;
  const std::string_view line = source_line(script.source, failure.line);
  const auto has = [](std::string_view text, std::string_view part) { return text.find(part) != std::string::npos; };
  if (has(line, fmt::format("return {}", number)) || !has(script.source, "def ")) return false;
  constexpr std::array<std::string_view, 4> kIndexing{"] ==", "]==", "] !=", "]!="};
  constexpr std::array<std::string_view, 3> kSearches{".index(", ".find(", "enumerate("};
  const auto in_source = [&](std::string_view part) { return has(script.source, part); };
  return std::ranges::any_of(kIndexing, in_source) || std::ranges::any_of(kSearches, in_source);
}

Wording illegal_move(const ScriptFailure& failure, const ScriptText& script) {
  const bool exists = failure.text.size() == 1 && failure.text >= "1" && failure.text <= "9";
  const int number = exists ? failure.text.front() - '0' : 0;
  std::string advice = fmt::format("Make it choose an empty one: {}.",
                                   cells_in_words(failure.board.value_or(Board()).cells(Piece::kEmpty)));
  if (failure.text == "0") {
    advice = "It seems to count from 0: add 1 to its answer. " + advice;
  } else if (failure.text == "-1") {
    advice = "That may be a search which found nothing. " + advice;
  } else if (exists && failure.board && may_be_an_index(number, failure, script)) {
    advice = fmt::format("Perhaps it counts from 0: board[{}] is cell {}, so add 1 to an index. {}", number, number + 1,
                         advice);
  }
  return {codes::kStrategyIllegalMove,
          fmt::format("it chose cell {}, which {}", failure.text,
                      exists ? "is taken" : "does not exist, as cells are numbered 1 to 9"),
          advice};
}

Wording wording(const ScriptFailure& failure, const ScriptText& script) {
  const std::string late =
      fmt::format("it {} within {:g} s, the time limit", failure.board ? "gave no answer" : "did not finish",
                  std::chrono::duration<double>(script.time_limit).count());
  switch (failure.kind) {
    case Kind::kSyntax:
      return {codes::kStrategySyntax, failure.text, "Correct that line or the one before it."};
    case Kind::kMissing:
      return {codes::kStrategySyntax, "it has no function choose(board)",
              "Add one. `ttt strategy new FILE` writes an example."};
    case Kind::kAnswer:
      return {codes::kStrategyBadAnswer, fmt::format("it answered {}, which is not a cell", failure.text),
              "Make it answer with a number from 1 to 9 on every board."};
    case Kind::kIllegal:
      return illegal_move(failure, script);
    case Kind::kTimeout:
      return {codes::kStrategyTimeout, late, "Look for a loop that never ends."};
    case Kind::kSlow:
      return {codes::kStrategyTimeout,
              fmt::format("{}. It was still searching in {}, so it may well be correct but slow", late, failure.text),
              "Let it remember what it has worked out, in a table with the board as its key."};
    case Kind::kMemory:
      return {codes::kStrategyMemory, "it used up its memory", "Look for a list or a text that grows without end."};
    case Kind::kError:
      break;
  }
  return {
      codes::kStrategyCrashed, failure.text,
      failure.board ? "Correct it and try that board again." : "Correct it, or remove it if choose does not need it."};
}

}  // namespace

std::optional<Kind> failure_kind(std::string_view word) {
  constexpr std::array<std::string_view, 8> kWords{"syntax",  "missing", "error", "answer",
                                                   "illegal", "timeout", "slow",  "memory"};
  const auto* const found = std::ranges::find(kWords, word);
  return found == kWords.end() ? std::nullopt : std::optional(static_cast<Kind>(found - kWords.begin()));
}

Error explain(const ScriptFailure& failure, const ScriptText& script) {
  const Wording words = wording(failure, script);
  std::string cause = fmt::format("The strategy {}{} failed {}: {}{}", script.name,
                                  failure.line > 0 ? fmt::format(", line {},", failure.line) : "",
                                  failure.board ? "on the board " + failure.board->text() : "while loading", words.what,
                                  words.what.ends_with('?') || words.what.ends_with('.') ? "" : ".");
  if (const std::string_view text = source_line(script.source, failure.line); !text.empty()) {
    cause += fmt::format(" The line reads {}.", quote(text));
  }
  std::string remedy = failure.hint.empty() ? words.advice : failure.hint;
  if (failure.kind == Kind::kSlow) remedy += " At the command line, --time-limit SECONDS allows more time.";
  return fault(words.code, cause, remedy);
}

}  // namespace ttt::game
