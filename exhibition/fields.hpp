#pragma once

#include <map>
#include <string>
#include <string_view>
#include <variant>

namespace ttt::exhibition {

/// A flat JSON object, such as the body of a request or the saved state. A field that is null counts as absent.
/// Whatever is missing or of the wrong type throws `bad_field`.
class Fields {
 public:
  using Value = std::variant<std::string, double, bool>;

  Fields() = default;
  Fields(std::initializer_list<std::pair<const std::string, Value>> values) : values_(values) {}

  /// Blank text has no fields. `what` begins the sentence of the error `bad_json`, as in "The request's body".
  [[nodiscard]] static Fields parse(std::string_view json, std::string_view what);

  [[nodiscard]] bool has(const std::string& key) const { return values_.contains(key); }
  [[nodiscard]] const std::string& text(const std::string& key) const;
  [[nodiscard]] int whole(const std::string& key, int least, int most) const;
  [[nodiscard]] bool flag(const std::string& key) const;
  [[nodiscard]] const std::map<std::string, Value>& all() const { return values_; }

 private:
  std::map<std::string, Value> values_;
};

}  // namespace ttt::exhibition
