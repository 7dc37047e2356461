#pragma once

#include <nlohmann/json_fwd.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ttt {

/// Builds a JSON object whose fields keep the order in which they were first set. All JSON is written through this
/// class, because nlohmann-json's full header costs seconds in every file that includes it.
class JsonObject {
 public:
  JsonObject();
  JsonObject(const JsonObject& other);
  JsonObject(JsonObject&& other) noexcept;
  JsonObject& operator=(JsonObject other) noexcept;
  ~JsonObject();

  /// `value` is text, a number, a bool, nullptr, another object, or an optional or a vector of those.
  template <typename Value>
  JsonObject& set(std::string_view key, const Value& value) & {
    put(field(key), value);
    return *this;
  }
  template <typename Value>
  JsonObject&& set(std::string_view key, const Value& value) && {
    return std::move(set(key, value));
  }

  /// Returns the object on one line. Bytes that are not UTF-8 become U+FFFD.
  [[nodiscard]] std::string text() const;

 private:
  friend class JsonValue;
  using Node = nlohmann::ordered_json;

  [[nodiscard]] Node& field(std::string_view key);
  static void put_empty_list(Node& node, std::size_t room);
  [[nodiscard]] static Node& append(Node& list);

  static void put(Node& node, std::string_view text);
  static void put(Node& node, double number);
  static void put(Node& node, std::int64_t number);
  static void put(Node& node, std::uint64_t number);
  static void put(Node& node, std::nullptr_t);
  static void put(Node& node, bool flag);
  static void put(Node& node, const JsonObject& object);
  static void put(Node& node, const char* text) { put(node, std::string_view(text)); }
  static void put(Node& node, std::signed_integral auto number) { put(node, std::int64_t{number}); }
  static void put(Node& node, std::unsigned_integral auto number) { put(node, std::uint64_t{number}); }
  template <typename Value>
  static void put(Node& node, const std::optional<Value>& value) {
    value ? put(node, *value) : put(node, nullptr);
  }
  template <typename Value>
  static void put(Node& node, const std::vector<Value>& values) {
    put_empty_list(node, values.size());
    for (const Value& value : values) put(append(node), value);
  }

  std::unique_ptr<Node> node_;  // This is null while the object has no fields.
};

}  // namespace ttt
