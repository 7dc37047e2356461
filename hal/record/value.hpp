#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"

namespace ttt::hal::record {

/// A part of a line of a log, which is never trusted: asking for a type or a range that it does not have throws
/// `log_damaged`. Copies are cheap.
class Value {
 public:
  /// A value that is absent.
  Value() = default;
  /// Nothing unless `line` is one JSON object.
  [[nodiscard]] static std::optional<Value> parse(std::string_view line);

  /// Neither absent nor null.
  explicit operator bool() const;
  /// Absent unless this is an object with that field. `key` must outlive the result.
  [[nodiscard]] Value operator[](const char* key) const;
  /// Whether it is this text. It never throws.
  [[nodiscard]] bool is(std::string_view word) const;

  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string text_or_empty() const { return *this ? text() : ""; }
  [[nodiscard]] bool flag() const;
  [[nodiscard]] double number() const;
  [[nodiscard]] std::uint64_t natural() const;
  [[nodiscard]] std::int64_t whole(std::int64_t least, std::int64_t most) const;
  /// Any number that `Integer` can hold.
  template <typename Integer>
  [[nodiscard]] Integer as() const {
    return static_cast<Integer>(whole(std::numeric_limits<Integer>::min(), std::numeric_limits<Integer>::max()));
  }
  [[nodiscard]] std::vector<Value> items(std::size_t least, std::size_t most) const;

  /// The one of `choices` that has this text as its `name_of`.
  template <typename Choices, typename Name>
  [[nodiscard]] auto among(const Choices& choices, Name name_of) const {
    for (const auto& choice : choices) {
      if (is(name_of(choice))) return choice;
    }
    throw wrong("one of the words that it may be");
  }

  /// The first place where `now` is different, as in "steps[2].pegs[0] was 3 and is now 5". A field that only one of
  /// the two has is no difference, so that records may gain fields.
  [[nodiscard]] std::optional<std::string> difference(const Value& now) const;

  /// The error that says that this value is not `wanted`, such as "a number".
  [[nodiscard]] Error wrong(std::string_view wanted) const;

 private:
  Value(std::shared_ptr<const nlohmann::json> node, const char* name) : node_(std::move(node)), name_(name) {}

  std::shared_ptr<const nlohmann::json> node_;
  const char* name_ = "record";
};

}  // namespace ttt::hal::record
