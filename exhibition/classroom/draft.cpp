#include "exhibition/classroom/draft.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error_codes.hpp"
#include "base/text.hpp"

namespace ttt::exhibition {

Draft::Draft(const JsonValue& fields, game::AnswerTable::Positions positions)
    : language_(fields.text("language")), name_(trim(fields["name"].text_or_empty())) {
  constexpr std::size_t kLongestName = 120;
  constexpr std::size_t kLongestText = 128 * kKibibyte;
  const bool python = language_ == "python" && fields.has("answers");
  if (!python && language_ != "rules" && language_ != "lua") {
    throw bad_input(codes::kBadField, fmt::format("The server runs no strategy in {}.", quote(language_)),
                    "Give the language rules or lua, or python with the answers that a browser has worked out.");
  }
  if (name_.size() > kLongestName || std::ranges::any_of(name_, [](unsigned char letter) { return letter < ' '; })) {
    throw bad_input(codes::kBadField, "The strategy's name is too long, or is not one plain line.", "Shorten it.");
  }
  if (name_.empty()) name_ = "draft";
  if (python) {
    answers_ = fields.text("answers");
    table_.emplace(name_, answers_, positions);
  }
  text_ = table_ ? table_->source() : fields.text("text");
  if (text_.size() > kLongestText) {
    throw bad_input(codes::kFileTooLarge,
                    fmt::format("The strategy's text is larger than the limit of {} KiB.", kLongestText / kKibibyte),
                    "Shorten it.");
  }
  fingerprint_ = fmt::format("{:x}", std::hash<std::string>()(fmt::format("{}\n{}\n{}", language_, name_, text_)));
}

void Draft::write(JsonObject& object) const {
  object.set("language", language_).set("name", name_).set("text", text_);
  if (table_) object.set("answers", answers_);
}

std::unique_ptr<game::Strategy> Draft::make(const game::StrategyOptions& options) const {
  if (table_) return std::make_unique<game::AnswerTable>(*table_);
  const game::Language language = language_ == "lua" ? game::Language::kLua : game::Language::kRules;
  return game::make_strategy_from_text(language, name_, text_, options);
}

Draft Draft::renamed(const std::string& name) const {
  JsonObject fields;
  write(fields);
  return Draft(JsonValue(fields.set("name", name)));
}

}  // namespace ttt::exhibition
