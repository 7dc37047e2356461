#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/files.hpp"
#include "base/json_object.hpp"
#include "base/json_value.hpp"
#include "game/answer_table.hpp"
#include "game/catalogue.hpp"

namespace ttt::exhibition {

/// The largest request that carries a draft. Most of it is the answers of a Python strategy.
constexpr std::size_t kMostDraftBytes = 4 * kMebibyte;

/// A strategy that was typed on the page. Its name is never opened, and its Python is never run: the answers that the
/// pupil's browser worked out are played instead.
class Draft {
 public:
  /// Reads the fields that write() adds. Throws `bad_field`, `file_too_large` or `bad_answer_table`.
  explicit Draft(const JsonValue& fields, game::AnswerTable::Positions positions = game::AnswerTable::Positions::kAll);

  /// Adds `language`, `name`, `text` and, for Python, `answers`.
  void write(JsonObject& object) const;
  [[nodiscard]] std::unique_ptr<game::Strategy> make(const game::StrategyOptions& options) const;

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& language() const { return language_; }
  /// This is empty unless the language is Python.
  [[nodiscard]] const std::optional<game::AnswerTable>& table() const { return table_; }
  /// A short text that changes whenever the draft does.
  [[nodiscard]] const std::string& fingerprint() const { return fingerprint_; }

  /// Returns the draft under another name.
  [[nodiscard]] Draft renamed(const std::string& name) const;

 private:
  std::string language_;
  std::string name_;
  std::string text_;
  std::string answers_;
  std::optional<game::AnswerTable> table_;
  std::string fingerprint_;
};

}  // namespace ttt::exhibition
