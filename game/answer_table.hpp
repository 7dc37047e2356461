#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "game/script/failure.hpp"
#include "game/strategy.hpp"

namespace ttt::game {

/// The longest table of answers, in bytes.
constexpr std::size_t kLongestAnswerTable = std::size_t{8} * 1024 * 1024;

/// A strategy that looks up what a script answered elsewhere, so that the script itself never runs here. answer_table()
/// in script/runner.py writes such tables. Copies are cheap, and any number of threads may use one.
class AnswerTable final : public Strategy {
 public:
  enum class Positions { kAll, kSome };

  struct Answer {
    Choice choice;
    /// How often the script gave this answer. The table plays its answers in the same proportions.
    int times = 1;
  };

  /// Reads and checks the JSON. `name` stands for the strategy in messages. kSome allows a table that was made for a
  /// single move. Throws `bad_answer_table` or `file_too_large`.
  AnswerTable(std::string name, std::string_view json, Positions positions = Positions::kAll);

  [[nodiscard]] std::string name() const override;
  /// Throws the script's fault on a board where it failed.
  [[nodiscard]] Choice choose(const Board& board, Random& random) override;

  /// The script's text. Nothing proves that the answers came from it.
  [[nodiscard]] const std::string& source() const;
  /// The first lines that the script printed.
  [[nodiscard]] const std::vector<std::string>& printed() const;
  /// The script's first failure, with its line. An audit of the table throws this one.
  [[nodiscard]] std::optional<ScriptFailure> first_failure() const;
  void throw_first_failure() const;
  /// Throws as choose() does.
  [[nodiscard]] const std::vector<Answer>& answers(const Board& board) const;

 private:
  struct Contents;
  std::shared_ptr<const Contents> contents_;
};

/// Tells a table of answers from other .json files, without checking it.
[[nodiscard]] bool holds_answer_table(const std::string& path);

}  // namespace ttt::game
