#include "base/json_value.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "base/error_codes.hpp"
#include "base/text.hpp"

namespace ttt {
namespace {

using nlohmann::json;

/// No field has a use for more, and arithmetic on numbers up to this size cannot overflow.
constexpr double kLargestNumber = 1e12;

/// Comparing and printing recurse, so a line of a million brackets must not get that far.
bool too_deep(const json& value, int levels_left = 32) {
  if (!value.is_structured()) return false;
  return levels_left == 0 ||
         std::any_of(value.begin(), value.end(), [&](const json& part) { return too_deep(part, levels_left - 1); });
}

std::string shown(const json& value) {
  constexpr std::size_t kLongest = 60;
  const std::string text = value.dump(-1, ' ', true, json::error_handler_t::replace);
  return text.size() <= kLongest ? text : text.substr(0, kLongest) + "...";
}

/// Returns the path to the first difference, followed by words that describe it.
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

JsonValue::JsonValue(const JsonObject& object)
    : node_(object.node_ ? std::make_shared<const json>(*object.node_) : nullptr) {}

std::optional<JsonValue> JsonValue::parse(std::string_view line) {
  auto parsed = std::make_shared<const json>(json::parse(line, nullptr, false));
  if (!parsed->is_object() || too_deep(*parsed)) return std::nullopt;
  return JsonValue(std::move(parsed), "record", true);
}

JsonValue JsonValue::parse(std::string_view text, std::string_view what) {
  const auto bad_json = [&](std::string_view flaw) {
    return bad_input(codes::kBadJson, fmt::format("{} {}.", what, flaw),
                     R"(Write it as {"name": "text", "other": 5}.)");
  };
  JsonValue value;
  if (trim(text).empty()) return value;
  try {
    value.node_ = std::make_shared<const json>(json::parse(text));
  } catch (const json::parse_error& error) {
    throw bad_json(fmt::format("is not JSON at line {}", 1 + std::ranges::count(text.substr(0, error.byte), '\n')));
  } catch (const json::out_of_range&) {
    throw bad_json("holds a number that is too large");
  }
  if (!value.node_->is_object()) throw bad_json("is not a JSON object");
  if (too_deep(*value.node_)) throw bad_json("is nested too deeply");
  return value;
}

JsonValue::operator bool() const { return node_ && !node_->is_null(); }

JsonValue JsonValue::operator[](std::string_view key) const {
  if (!node_) return {nullptr, key, from_log_};
  const auto found = node_->find(key);
  return {found == node_->end() ? nullptr : std::shared_ptr<const json>(node_, &*found), key, from_log_};
}

std::vector<std::string> JsonValue::keys() const {
  std::vector<std::string> result;
  if (!node_ || !node_->is_object()) return result;
  for (const auto& [key, value] : node_->get_ref<const json::object_t&>()) {
    if (!value.is_null()) result.push_back(key);
  }
  return result;
}

bool JsonValue::is(std::string_view word) const {
  return node_ && node_->is_string() && node_->get_ref<const std::string&>() == word;
}

Error JsonValue::wrong(std::string_view wanted) const {
  const std::string field = "The field " + quote(name_);
  if (!from_log_) return bad_input(codes::kBadField, fmt::format("{} must be {}.", field, wanted), "Correct it.");
  return bad_input(
      codes::kLogDamaged,
      node_ ? fmt::format("{} holds {}, which is not {}.", field, shown(*node_), wanted) : field + " is missing.",
      "Use a copy of the log that was not edited.");
}

std::string JsonValue::text() const {
  if (!node_ || !node_->is_string()) throw wrong("text");
  return node_->get<std::string>();
}

bool JsonValue::flag() const {
  if (!node_ || !node_->is_boolean()) throw wrong("true or false");
  return node_->get<bool>();
}

double JsonValue::number() const {
  if (!node_ || !node_->is_number() || std::abs(node_->get<double>()) > kLargestNumber) throw wrong("a usable number");
  return node_->get<double>();
}

std::uint64_t JsonValue::natural() const {
  if (!node_ || !node_->is_number_unsigned()) throw wrong("a whole number from 0 up");
  return node_->get<std::uint64_t>();
}

std::int64_t JsonValue::whole(std::int64_t least, std::int64_t most) const {
  const double value = node_ && node_->is_number() ? node_->get<double>() : NAN;
  if (value != std::floor(value) || std::abs(value) > kLargestNumber || value < static_cast<double>(least) ||
      value > static_cast<double>(most)) {
    throw wrong(fmt::format("a whole number from {} to {}", least, most));
  }
  return static_cast<std::int64_t>(value);
}

std::vector<JsonValue> JsonValue::items(std::size_t least, std::size_t most) const {
  if (!node_ || !node_->is_array() || node_->size() < least || node_->size() > most) {
    throw wrong(least == most ? fmt::format("a list of {}", most) : fmt::format("a list of {} to {}", least, most));
  }
  std::vector<JsonValue> result;
  result.reserve(node_->size());
  for (const json& item : *node_) result.push_back({std::shared_ptr<const json>(node_, &item), name_, from_log_});
  return result;
}

std::optional<std::string> JsonValue::difference(const JsonValue& now) const {
  if (!node_ || !now.node_) return std::nullopt;
  const std::optional<std::string> found = first_difference(*node_, *now.node_);
  if (!found) return std::nullopt;
  return found->starts_with('.') ? found->substr(1) : name_ + *found;
}

}  // namespace ttt
