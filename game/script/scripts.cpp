// The runners for Python and Lua speak the same lines. Each reply is a word, a line of the pupil's file or 0, and text.
//
//   runner:  ready 0
//   program: the size of the source in bytes, a newline, the source
//   runner:  loaded 0 | syntax LINE MESSAGE | error LINE MESSAGE | missing 0
//   program: BOARD SEED
//   runner:  move LINE CELL REASON | answer LINE WHAT-CAME-INSTEAD | error LINE MESSAGE
//
// At any time a runner may say `memory LINE`, or answer SIGALRM with `timeout LINE`, and exit.

#include "game/script/scripts.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cstdio>

#include "base/error.hpp"
#include "base/text.hpp"
#include "game/error_codes.hpp"
#include "game/printable.hpp"
#include "game/script/child.hpp"
#include "game/script/lua_sandbox.hpp"

namespace ttt::embedded {
extern const std::string_view kPythonRunner;
}

namespace ttt::game {
namespace {

using namespace std::chrono_literals;

/// Removes the first word from `text`.
std::string_view cut_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find_first_of(" \t"));
  text = trim(text.substr(word.size()));
  return word;
}

std::optional<int> whole_number(std::string_view word) {
  int number = 0;
  const auto [stop, problem] = std::from_chars(word.begin(), word.end(), number);
  return problem == std::errc() && stop == word.end() ? std::optional(number) : std::nullopt;
}

/// This base class holds what Python, Lua and command strategies share: the process, and the wording of faults.
class ProcessStrategy : public Strategy {
 public:
  ProcessStrategy(std::string name, std::string source, ChildBody body, StrategyOptions options)
      : name_(std::move(name)), source_(std::move(source)), body_(std::move(body)), options_(std::move(options)) {
    if (!options_.on_print) options_.on_print = [](std::string_view line) { fmt::print(stderr, "{}\n", line); };
  }
  ~ProcessStrategy() override {
    if (child_) child_->close_input();
  }

  [[nodiscard]] std::string name() const final { return name_; }

  Choice choose(const Board& board, Random& random) final {
    board_ = board;
    // A process is kept only if it is known to be waiting for the next board.
    std::unique_ptr<Child> child = std::move(child_);
    return request_move(child, random);
  }

 protected:
  /// `child` is null if none is running. It is killed afterwards, unless it was handed to keep().
  virtual Choice request_move(std::unique_ptr<Child>& child, Random& random) = 0;

  void keep(std::unique_ptr<Child>& child) { child_ = std::move(child); }

  /// Prints are passed on only during a move: what `on_print` refers to may be gone by the end.
  [[nodiscard]] std::unique_ptr<Child> start() const {
    const auto print = [this](std::string_view line) {
      if (!child_) options_.on_print(line);
    };
    return std::make_unique<Child>(body_, print, options_.stop);
  }

  [[nodiscard]] const Board& board() const { return board_; }
  [[nodiscard]] const std::string& source() const { return source_; }
  [[nodiscard]] std::chrono::milliseconds time_limit() const { return options_.time_limit; }

  /// `line` is 0 where it is not known.
  [[nodiscard]] Error failure(const ErrorCode& code, int line, std::string_view what, const std::string& remedy) const {
    std::string cause = fmt::format("The strategy {}{} failed on the board {}: {}.", name_,
                                    line > 0 ? fmt::format(", line {},", line) : "", board_.text(), what);
    if (const std::string_view text = source_line(line); !text.empty()) {
      cause += fmt::format(" The line reads {}.", quote(text));
    }
    return fault(code, cause, remedy);
  }

  [[nodiscard]] Error too_slow(int line, const std::string& remedy) const {
    const double seconds = std::chrono::duration<double>(time_limit()).count();
    return failure(codes::kStrategyTimeout, line, fmt::format("it gave no answer within {:g} s", seconds), remedy);
  }

  [[nodiscard]] Error bad_answer(int line, std::string_view answer) const {
    return failure(codes::kStrategyBadAnswer, line, fmt::format("it answered {}, which is not a cell", answer),
                   "Make it answer with a number from 1 to 9 on every board.");
  }

  /// Reads "CELL REASON".
  [[nodiscard]] Choice read_choice(int line, std::string_view answer) const {
    std::string_view reason = answer;
    const std::optional<int> number = whole_number(cut_word(reason));
    if (!number) throw bad_answer(line, quote(answer));
    const bool exists = *number >= 1 && *number <= 9;
    if (exists && board_.at({*number}) == Piece::kEmpty) return {{*number}, printable(reason)};
    throw failure(codes::kStrategyIllegalMove, line,
                  fmt::format("it chose cell {}, which {}", *number,
                              exists ? "is taken" : "does not exist, as cells are numbered 1 to 9"),
                  fmt::format("Make it choose an empty one: {}.", cells_in_words(board_.cells(Piece::kEmpty))));
  }

 private:
  [[nodiscard]] std::string_view source_line(int line) const {
    std::string_view rest = source_;
    for (; line > 1 && !rest.empty(); --line) rest.remove_prefix(std::min(rest.find('\n'), rest.size() - 1) + 1);
    return line == 1 ? trim(rest.substr(0, rest.find('\n'))) : "";
  }

  std::string name_;
  std::string source_;
  ChildBody body_;
  StrategyOptions options_;
  Board board_;
  std::unique_ptr<Child> child_;
};

class CommandStrategy final : public ProcessStrategy {
 public:
  using ProcessStrategy::ProcessStrategy;

 private:
  Choice request_move(std::unique_ptr<Child>& child, Random& random) override {
    const bool has_answered = child != nullptr;
    if (!child) child = start();
    child->send(board().text() + "\n");
    if (const std::optional<std::string> answer = child->read_line(time_limit())) {
      Choice choice = read_choice(0, *answer);
      keep(child);
      return choice;
    }
    if (!child->status()) throw too_slow(0, "Make it print a cell and a newline for each board, and flush its output.");
    if (has_answered && child->status() == 0) {  // A program may answer one board and exit.
      child.reset();
      return request_move(child, random);
    }
    throw failure(codes::kStrategyCrashed, 0, "it " + child->ending(),
                  "Run the command by hand, type that board, and see what it does.");
  }
};

class ScriptStrategy final : public ProcessStrategy {
 public:
  using ProcessStrategy::ProcessStrategy;

 private:
  struct Reply {
    std::string kind;
    int line = 0;
    std::string text;
  };

  static Reply parse_reply(std::string_view text) {
    const std::string_view kind = cut_word(text);
    const int line = whole_number(cut_word(text)).value_or(0);
    return {std::string(kind), line, printable(text, 2 * kLongestReason)};
  }

  Choice request_move(std::unique_ptr<Child>& child, Random& random) override {
    if (!child) child = load();
    child->send(fmt::format("{} {}\n", board().text(), random.next() >> 33U));
    const Reply reply = await(*child, time_limit());
    if (reply.kind == "move" || reply.kind == "answer" || reply.kind == "error") keep(child);
    if (reply.kind != "move") throw explain(reply);
    return read_choice(reply.line, reply.text);
  }

  [[nodiscard]] std::unique_ptr<Child> load() const {
    constexpr auto kStartUp = 20s;  // The interpreter's own start is not charged to the pupil.
    std::unique_ptr<Child> child = start();
    if (child->read_line(kStartUp) != "ready 0") {
      throw failure(codes::kStrategyCannotStart, 0, "its interpreter " + (child->status() ? child->ending() : "hangs"),
                    "For a .py file, check that python3 is installed and works.");
    }
    child->send(fmt::format("{}\n{}", source().size(), source()));
    const Reply reply = await(*child, time_limit());
    if (reply.kind != "loaded") throw explain(reply);
    return child;
  }

  [[nodiscard]] static Reply await(Child& child, std::chrono::milliseconds longest_wait) {
    if (const std::optional<std::string> line = child.read_line(longest_wait)) return parse_reply(*line);
    if (child.status()) return {"error-exit", 0, "it " + child.ending()};
    child.alarm();
    return {"timeout", parse_reply(child.read_line(500ms).value_or("")).line, ""};
  }

  [[nodiscard]] Error explain(const Reply& reply) const {
    if (reply.kind == "timeout") return too_slow(reply.line, "Look for a loop that never ends.");
    if (reply.kind == "answer") return bad_answer(reply.line, reply.text);
    if (reply.kind == "syntax") {
      return failure(codes::kStrategySyntax, reply.line, reply.text, "Correct that line or the one before it.");
    }
    if (reply.kind == "missing") {
      return failure(codes::kStrategySyntax, 0, "it has no function choose(board)",
                     "Add one. `ttt strategy new FILE` writes an example.");
    }
    if (reply.kind == "memory") {
      return failure(codes::kStrategyMemory, reply.line, "it used up its memory",
                     "Look for a list or a text that grows without end.");
    }
    return failure(codes::kStrategyCrashed, reply.line, reply.text, "Correct it and try that board again.");
  }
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

}  // namespace ttt::game
