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
#include "base/json_object.hpp"

namespace ttt {

/// A part of some JSON that is not trusted, such as a line of a log, a request or a saved file. Asking for a type or a
/// range that it does not have throws an error that names the field: `log_damaged` if it came from a log, and otherwise
/// `bad_field`. Copies are cheap. The class keeps nlohmann-json's header out of the code that reads JSON.
class JsonValue {
 public:
  /// Makes a value that is absent.
  JsonValue() = default;
  /// Makes a value from the program's own fields, as for a request that a key press stands for.
  explicit JsonValue(const JsonObject& object);

  /// Reads a line of a log. Returns nothing unless the line is one JSON object.
  [[nodiscard]] static std::optional<JsonValue> parse(std::string_view line);
  /// Reads one JSON object, or throws `bad_json`. Blank text has no fields. `what` begins the error's sentence, as in
  /// "The request's body".
  [[nodiscard]] static JsonValue parse(std::string_view text, std::string_view what);

  /// Tells whether the value is present. A null counts as absent.
  explicit operator bool() const;
  /// Returns a field, which is absent unless this is an object that has it.
  [[nodiscard]] JsonValue operator[](std::string_view key) const;
  /// Returns the keys of the fields that are present, in alphabetical order.
  [[nodiscard]] std::vector<std::string> keys() const;
  /// Tells whether the value is this text. It never throws.
  [[nodiscard]] bool is(std::string_view word) const;

  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string text_or_empty() const { return *this ? text() : ""; }
  [[nodiscard]] bool flag() const;
  [[nodiscard]] double number() const;
  [[nodiscard]] std::uint64_t natural() const;
  [[nodiscard]] std::int64_t whole(std::int64_t least, std::int64_t most) const;
  /// Accepts any whole number that `Integer` can hold.
  template <typename Integer>
  [[nodiscard]] Integer as() const {
    return static_cast<Integer>(whole(std::numeric_limits<Integer>::min(), std::numeric_limits<Integer>::max()));
  }
  [[nodiscard]] std::vector<JsonValue> items(std::size_t least, std::size_t most) const;

  /// These four are short for looking up a field and reading it.
  [[nodiscard]] bool has(std::string_view key) const { return static_cast<bool>((*this)[key]); }
  [[nodiscard]] std::string text(std::string_view key) const { return (*this)[key].text(); }
  [[nodiscard]] bool flag(std::string_view key) const { return (*this)[key].flag(); }
  [[nodiscard]] int whole(std::string_view key, int least, int most) const {
    return static_cast<int>((*this)[key].whole(least, most));
  }

  /// Returns the one of `choices` whose `name_of` is this text.
  template <typename Choices, typename Name>
  [[nodiscard]] auto among(const Choices& choices, Name name_of) const {
    for (const auto& choice : choices) {
      if (is(name_of(choice))) return choice;
    }
    throw wrong("one of the words that it may be");
  }

  /// Describes the first place where `now` is different, as in "steps[2].pegs[0] was 3 and is now 5". A field that only
  /// one of the two has is no difference, so that records may gain fields.
  [[nodiscard]] std::optional<std::string> difference(const JsonValue& now) const;

  /// Makes the error which says that this value is not `wanted`, such as "a number".
  [[nodiscard]] Error wrong(std::string_view wanted) const;

 private:
  JsonValue(std::shared_ptr<const nlohmann::json> node, std::string_view name, bool from_log)
      : node_(std::move(node)), name_(name), from_log_(from_log) {}

  std::shared_ptr<const nlohmann::json> node_;
  std::string name_ = "record";
  bool from_log_ = false;
};

}  // namespace ttt
