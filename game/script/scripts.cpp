// The runners for Python and Lua speak the same lines. Each reply is a word, a line of the pupil's file or 0, and text.
//
//   runner:  ready 0
//   program: the size of the source in bytes, a newline, the source
//   runner:  loaded 0, with the word `forgetful` if the script cannot remember a move; or a failure
//   program: BOARD SEED BOARD SEED ...
//   runner:  move 0 CELL REASON for each board. A failure takes its board's place, and the other boards are skipped.
//
// A failure is KIND LINE TEXT, a tab, and a hint; failure.hpp lists the kinds. At any time a runner may say `memory`,
// or answer SIGALRM with `timeout` or `slow`, and exit.

#include "game/script/scripts.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cstdio>

#include "base/error.hpp"
#include "base/text.hpp"
#include "game/error_codes.hpp"
#include "game/printable.hpp"
#include "game/script/child.hpp"
#include "game/script/failure.hpp"
#include "game/script/lua_sandbox.hpp"

namespace ttt::embedded {
extern const std::string_view kPythonRunner;
}

namespace ttt::game {
namespace {

using namespace std::chrono_literals;
using Kind = ScriptFailure::Kind;

/// Removes the first word from `text`.
std::string_view cut_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find_first_of(" \t"));
  text.remove_prefix(std::min(word.size() + 1, text.size()));
  return word;
}

std::optional<int> whole_number(std::string_view word) {
  int number = 0;
  const auto [stop, problem] = std::from_chars(word.begin(), word.end(), number);
  return problem == std::errc() && stop == word.end() ? std::optional(number) : std::nullopt;
}

/// This base class holds what Python, Lua and command strategies share.
class ChildStrategy : public ProcessStrategy {
 public:
  ChildStrategy(std::string name, std::string source, ChildBody body, StrategyOptions options)
      : script_{std::move(name), std::move(source), options.time_limit},
        body_(std::move(body)),
        options_(std::move(options)) {
    if (!options_.on_print) options_.on_print = [](std::string_view line) { fmt::print(stderr, "{}\n", line); };
  }
  ~ChildStrategy() override { ChildStrategy::end_process(); }

  [[nodiscard]] std::string name() const final { return script_.name; }

  Choice choose(const Board& board, Random& random) final {
    Choice chosen;
    choose_each({&board, 1}, random, [&](const Board&, Choice choice) { chosen = std::move(choice); });
    return chosen;
  }

  void end_process() final {
    if (child_) child_->close_input();
    child_.reset();
  }

 protected:
  /// Returns null if no process is running. A process is killed unless it is handed back to keep(), which is done only
  /// if it is known to be waiting for the next board.
  [[nodiscard]] std::unique_ptr<Child> borrow() { return std::move(child_); }
  void keep(std::unique_ptr<Child>& child) { child_ = std::move(child); }

  /// Prints are passed on only during a move: what `on_print` refers to may be gone by the end.
  [[nodiscard]] std::unique_ptr<Child> start() const {
    const auto print = [this](std::string_view line) {
      if (!child_) options_.on_print(line);
    };
    return std::make_unique<Child>(body_, print, options_.stop);
  }

  [[nodiscard]] const ScriptText& script() const { return script_; }

  /// Reads "CELL REASON".
  [[nodiscard]] Choice read_choice(const Board& board, std::string_view answer, const char* hint = "") const {
    std::string_view reason = answer;
    const std::optional<int> number = whole_number(cut_word(reason));
    if (!number) throw explain({Kind::kAnswer, 0, quote(answer), hint, board}, script_);
    if (*number >= 1 && *number <= 9 && board.at({*number}) == Piece::kEmpty) {
      return {{*number}, printable(trim(reason))};
    }
    throw explain({Kind::kIllegal, 0, std::to_string(*number), "", board}, script_);
  }

 private:
  ScriptText script_;
  ChildBody body_;
  StrategyOptions options_;
  std::unique_ptr<Child> child_;
};

class CommandStrategy final : public ChildStrategy {
 public:
  using ChildStrategy::ChildStrategy;

  /// A program gets one board at a time, since it may exit after each.
  void choose_each(std::span<const Board> boards, Random& /*random*/, const Taker& take) override {
    for (const Board& board : boards) take(board, request_move(board));
  }

  [[nodiscard]] bool failed_to_load() const override { return false; }
  [[nodiscard]] bool forgetful() const override { return false; }

 private:
  Choice request_move(const Board& board) {
    std::unique_ptr<Child> child = borrow();
    const bool has_answered = child != nullptr;
    if (!child) child = start();
    child->send(board.text() + "\n");
    const std::optional<std::string> answer = child->read_line(script().time_limit);
    child->finish_prints();
    if (answer) {
      Choice choice = read_choice(board, *answer,
                                  "Begin the line with a number from 1 to 9. Prompts and all other text belong on "
                                  "standard error.");
      keep(child);
      return choice;
    }
    if (!child->status()) {
      throw explain({Kind::kTimeout, 0, "",
                     "Standard input stays open for the next board, so read one line, not to the end. Then print a "
                     "cell and a newline, and flush the output.",
                     board},
                    script());
    }
    if (has_answered && child->status() == 0) {  // A program may answer one board and exit.
      child.reset();
      return request_move(board);
    }
    throw explain({Kind::kError, 0, "it " + child->ending(),
                   "Run the command by hand, type that board, and see what it does.", board},
                  script());
  }
};

class ScriptStrategy final : public ChildStrategy {
 public:
  using ChildStrategy::ChildStrategy;

  void choose_each(std::span<const Board> boards, Random& random, const Taker& take) override {
    constexpr std::size_t kBatch = 2000;
    for (std::size_t at = 0; at < boards.size(); at += kBatch) {
      ask_batch(boards.subspan(at, std::min(kBatch, boards.size() - at)), random, take);
    }
  }

  [[nodiscard]] bool failed_to_load() const override { return loading_; }
  [[nodiscard]] bool forgetful() const override { return forgetful_; }

 private:
  static constexpr std::string_view kMove = "move 0 ";

  void ask_batch(std::span<const Board> boards, Random& random, const Taker& take) {
    std::unique_ptr<Child> child = borrow();
    if (!child) child = load();
    std::string request;
    for (const Board& board : boards) {
      request.append(board.text()).append(" ").append(std::to_string(random.next() >> 33U)).append(" ");
    }
    child->send(request + "\n");
    for (; !boards.empty(); boards = boards.subspan(1)) {
      const std::optional<std::string> reply = child->read_line(script().time_limit);
      if (!reply || !reply->starts_with(kMove)) fail(child, reply, boards);
      take(boards.front(), read_choice(boards.front(), std::string_view(*reply).substr(kMove.size())));
    }
    child->finish_prints();
    keep(child);
  }

  [[nodiscard]] std::unique_ptr<Child> load() {
    constexpr auto kStartUp = 20s;  // The interpreter's own start is not charged to the pupil.
    loading_ = true;
    std::unique_ptr<Child> child = start();
    if (child->read_line(kStartUp) != "ready 0") {
      child->finish_prints();
      throw fault(codes::kStrategyCannotStart,
                  fmt::format("The strategy {} cannot start: its interpreter {}.", name(),
                              child->status() ? child->ending() : "hangs"),
                  "For a .py file, check that python3 is installed and works.");
    }
    child->send(fmt::format("{}\n{}", script().source.size(), script().source));
    const std::optional<std::string> reply = child->read_line(script().time_limit);
    forgetful_ = reply == "loaded 0 forgetful";
    if (!forgetful_ && reply != "loaded 0") fail(child, reply, {});
    child->finish_prints();
    loading_ = false;
    return child;
  }

  /// Throws the fault for a reply that is no move, or for the lack of one. `boards` are those still unanswered.
  [[noreturn]] void fail(std::unique_ptr<Child>& child, std::optional<std::string> reply,
                         std::span<const Board> boards) {
    const bool late = !reply && !child->status();
    if (late) {
      child->alarm();
      // A runner may hold back its last few moves, and sends them before it says where it is.
      while ((reply = child->read_line(500ms)) && reply->starts_with(kMove)) {
        if (boards.size() > 1) boards = boards.subspan(1);
      }
    }
    child->finish_prints();
    ScriptFailure failure = reply ? parse_failure(*reply) : ScriptFailure{.text = "it " + child->ending()};
    if (late && failure.kind != Kind::kTimeout && failure.kind != Kind::kSlow) failure = {Kind::kTimeout};
    if (!boards.empty()) failure.board = boards.front();
    const bool waiting =
        failure.kind == Kind::kError || failure.kind == Kind::kAnswer || failure.kind == Kind::kIllegal;
    if (reply && waiting && !loading_) keep(child);
    throw explain(failure, script());
  }

  static ScriptFailure parse_failure(std::string_view reply) {
    const std::size_t tab = std::min(reply.find('\t'), reply.size());
    std::string_view text = reply.substr(0, tab);
    const Kind kind = failure_kind(cut_word(text)).value_or(Kind::kError);
    const int line = whole_number(cut_word(text)).value_or(0);
    return {kind, line, printable(trim(text), 2 * kLongestReason),
            printable(trim(reply.substr(tab)), 2 * kLongestReason)};
  }

  bool loading_ = false;
  bool forgetful_ = false;
};

}  // namespace

std::unique_ptr<Strategy> make_python_strategy(const std::string& name, const std::string& source,
                                               const StrategyOptions& options) {
  ChildBody python = run_program({"python3", "-B", "-c", std::string(embedded::kPythonRunner), name});
  return std::make_unique<ScriptStrategy>(name, source, std::move(python), options);
}

std::unique_ptr<Strategy> make_lua_strategy(const std::string& name, const std::string& source,
                                            const StrategyOptions& options) {
  return std::make_unique<ScriptStrategy>(name, source, run_lua_sandbox, options);
}

std::unique_ptr<Strategy> make_command_strategy(const std::string& command, const StrategyOptions& options) {
  return std::make_unique<CommandStrategy>("exec:" + command, "", run_program({"/bin/sh", "-c", command}), options);
}

std::string_view python_runner() { return embedded::kPythonRunner; }

}  // namespace ttt::game
