#include "hal/record/value.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace ttt::hal::record {
namespace {

using nlohmann::json;

/// Comparing and printing recurse, so a line of a million brackets must not get that far.
bool too_deep(std::string_view line) {
  constexpr int kDeepest = 32;
  int depth = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < line.size() && depth <= kDeepest; ++at) {
    const char letter = line[at];
    if (letter == '\\') ++at;
    if (letter == '"') quoted = !quoted;
    if (!quoted && (letter == '[' || letter == '{')) ++depth;
    if (!quoted && (letter == ']' || letter == '}')) --depth;
  }
  return depth > kDeepest;
}

std::string shown(const json& value) {
  constexpr std::size_t kLongest = 60;
  const std::string text = value.dump(-1, ' ', true);
  return text.size() <= kLongest ? text : text.substr(0, kLongest) + "...";
}

/// The path to the difference, and words for it.
std::optional<std::string> first_difference(const json& was, const json& now) {
  if (was == now) return std::nullopt;
  if (was.is_object() && now.is_object()) {
    for (auto field = now.begin(); field != now.end(); ++field) {
      const auto old = was.find(field.key());
      if (old == was.end()) continue;
      if (const auto found = first_difference(*old, *field)) return "." + field.key() + *found;
    }
    return std::nullopt;
  }
  if (was.is_array() && now.is_array()) {
    if (was.size() != now.size()) return fmt::format(" had {} items and now has {}", was.size(), now.size());
    for (std::size_t at = 0; at < was.size(); ++at) {
      if (const auto found = first_difference(was[at], now[at])) return fmt::format("[{}]{}", at, *found);
    }
    return std::nullopt;
  }
  return fmt::format(" was {} and is now {}", shown(was), shown(now));
}

}  // namespace

std::optional<Value> Value::parse(std::string_view line) {
  if (too_deep(line)) return std::nullopt;
  auto parsed = std::make_shared<const json>(json::parse(line, nullptr, false));
  if (!parsed->is_object()) return std::nullopt;
  return Value(std::move(parsed), "record");
}

Value::operator bool() const { return node_ && !node_->is_null(); }

Value Value::operator[](const char* key) const {
  if (!node_) return {nullptr, key};
  const auto found = node_->find(std::string_view(key));
  return {found == node_->end() ? nullptr : std::shared_ptr<const json>(node_, &*found), key};
}

bool Value::is(std::string_view word) const {
  return node_ && node_->is_string() && node_->get_ref<const std::string&>() == word;
}

Error Value::wrong(std::string_view wanted) const {
  return bad_input("log_damaged",
                   node_ ? fmt::format("The field \"{}\" holds {}, which is not {}.", name_, shown(*node_), wanted)
                         : fmt::format("The field \"{}\" is missing.", name_),
                   "Use a copy of the log that was not edited.");
}

std::string Value::text() const {
  if (!node_ || !node_->is_string()) throw wrong("text");
  return node_->get<std::string>();
}

bool Value::flag() const {
  if (!node_ || !node_->is_boolean()) throw wrong("true or false");
  return node_->get<bool>();
}

double Value::number() const {
  constexpr double kLargest = 1e12;
  if (!node_ || !node_->is_number() || std::abs(node_->get<double>()) > kLargest) throw wrong("a usable number");
  return node_->get<double>();
}

std::uint64_t Value::natural() const {
  if (!node_ || !node_->is_number_unsigned()) throw wrong("a whole number from 0 up");
  return node_->get<std::uint64_t>();
}

std::int64_t Value::whole(std::int64_t least, std::int64_t most) const {
  const double value = number();
  if (value != std::floor(value) || value < static_cast<double>(least) || value > static_cast<double>(most)) {
    throw wrong(fmt::format("a whole number from {} to {}", least, most));
  }
  return static_cast<std::int64_t>(value);
}

std::vector<Value> Value::items(std::size_t least, std::size_t most) const {
  if (!node_ || !node_->is_array() || node_->size() < least || node_->size() > most) {
    throw wrong(least == most ? fmt::format("a list of {}", most) : fmt::format("a list of {} to {}", least, most));
  }
  std::vector<Value> result;
  result.reserve(node_->size());
  for (const json& item : *node_) result.push_back({std::shared_ptr<const json>(node_, &item), name_});
  return result;
}

std::optional<std::string> Value::difference(const Value& now) const {
  if (!node_ || !now.node_) return std::nullopt;
  const std::optional<std::string> found = first_difference(*node_, *now.node_);
  if (!found) return std::nullopt;
  return found->starts_with('.') ? found->substr(1) : name_ + *found;
}

}  // namespace ttt::hal::record
