#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ttt {

/// Writes one JSON object on one line, with its fields in the order given. It spares the files that only write JSON
/// from compiling nlohmann-json. Bytes that are not UTF-8 become U+FFFD.
class JsonObject {
 public:
  /// `value` is text, a number, a bool, nullptr, another object, or an optional or a vector of those.
  template <typename Value>
  JsonObject& set(std::string_view key, const Value& value) {
    fields_ += (fields_.empty() ? "" : ",") + encode(key) + ":" + encode(value);
    return *this;
  }

  [[nodiscard]] std::string text() const { return "{" + fields_ + "}"; }

 private:
  static std::string encode(std::string_view text);
  static std::string encode(double number);
  static std::string encode(const char* text) { return encode(std::string_view(text)); }
  static std::string encode(std::nullptr_t) { return "null"; }
  static std::string encode(bool flag) { return flag ? "true" : "false"; }
  static std::string encode(std::integral auto number) { return std::to_string(number); }
  static std::string encode(const JsonObject& object) { return object.text(); }
  template <typename Value>
  static std::string encode(const std::optional<Value>& value) {
    return value ? encode(*value) : "null";
  }
  template <typename Value>
  static std::string encode(const std::vector<Value>& values) {
    std::string items;
    for (const Value& value : values) items += (items.empty() ? "" : ",") + encode(value);
    return "[" + items + "]";
  }

  std::string fields_;
};

}  // namespace ttt
