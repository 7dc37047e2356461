#include "exhibition/fields.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"

namespace ttt::exhibition {
namespace {

Error bad_field(const std::string& key, std::string_view wanted) {
  return bad_input("bad_field", fmt::format("The field {} must be {}.", quote(key), wanted), "Correct it.");
}

template <typename Wanted>
const Wanted& find(const Fields& fields, const std::string& key, std::string_view in_words) {
  const auto found = fields.all().find(key);
  const Wanted* value = found == fields.all().end() ? nullptr : std::get_if<Wanted>(&found->second);
  if (value == nullptr) throw bad_field(key, in_words);
  return *value;
}

}  // namespace

Fields Fields::parse(std::string_view json, std::string_view what) {
  const auto bad_json = [&](std::string_view flaw) {
    return bad_input("bad_json", fmt::format("{} {}.", what, flaw), R"(Write it as {"name": "text", "other": 5}.)");
  };
  Fields fields;
  if (trim(json).empty()) return fields;
  nlohmann::json object;
  try {
    object = nlohmann::json::parse(json);
  } catch (const nlohmann::json::parse_error& error) {
    const std::string_view before = json.substr(0, error.byte);
    throw bad_json(fmt::format("is not JSON at line {}", 1 + std::ranges::count(before, '\n')));
  } catch (const nlohmann::json::out_of_range&) {
    throw bad_json("holds a number that is too large");
  }
  if (!object.is_object()) throw bad_json("is not a JSON object");
  for (const auto& [key, value] : object.items()) {
    if (value.is_structured()) throw bad_field(key, "text, a number, true or false");
    if (value.is_string()) fields.values_[key] = value.get<std::string>();
    if (value.is_number()) fields.values_[key] = value.get<double>();
    if (value.is_boolean()) fields.values_[key] = value.get<bool>();
  }
  return fields;
}

const std::string& Fields::text(const std::string& key) const { return find<std::string>(*this, key, "text"); }

bool Fields::flag(const std::string& key) const { return find<bool>(*this, key, "true or false"); }

int Fields::whole(const std::string& key, int least, int most) const {
  const std::string wanted = fmt::format("a whole number from {} to {}", least, most);
  const double number = find<double>(*this, key, wanted);
  if (number != std::floor(number) || number < least || number > most) throw bad_field(key, wanted);
  return static_cast<int>(number);
}

}  // namespace ttt::exhibition
