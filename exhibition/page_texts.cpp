#include "exhibition/page_texts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

#include "base/error.hpp"
#include "base/json_object.hpp"
#include "base/json_value.hpp"
#include "base/text.hpp"
#include "exhibition/error_codes.hpp"
#include "exhibition/page.hpp"

namespace ttt::exhibition {
namespace {

using TextsByKey = std::map<std::string, std::string>;

constexpr std::string_view kTextsFolder = "/texts/";
constexpr const char* kEnglish = "en";

/// The texts whose keys begin alike are all given the same values, whichever of them the English wording shows.
struct TextFamily {
  std::string_view prefix;
  std::string_view places;
  /// A user may add keys where the program has more codes, rules or faults than the built-in texts list.
  bool open_ended;
};
constexpr std::array<TextFamily, 6> kTextFamilies{{{"code.", "{cells}", true},
                                                   {"rule.", "{cell}", true},
                                                   {"fault.", "", true},
                                                   {"level.", "", true},
                                                   {"phase.", "{cell}", false},
                                                   {"board.", "{cells} {from} {to} {side}", false}}};

TextFamily family_of(const std::string& key) {
  const auto found =
      std::ranges::find_if(kTextFamilies, [&](const auto& each) { return key.starts_with(each.prefix); });
  return found == kTextFamilies.end() ? TextFamily{} : *found;
}

/// Joins the built-in files whose paths go on with `start` after the texts' folder.
TextsByKey shipped_texts(std::string_view start) {
  TextsByKey texts;
  const std::string prefix = fmt::format("{}{}", kTextsFolder, start);
  for (const PageFile& file : page_files()) {
    if (!file.path.starts_with(prefix)) continue;
    const JsonValue part = JsonValue::parse(file.contents, file.path);
    for (const std::string& key : part.keys()) texts[key] = part.text(key);
  }
  return texts;
}

/// Returns English first, and then the other folders of texts.
std::vector<std::string> shipped_languages() {
  std::vector<std::string> languages{kEnglish};
  for (const PageFile& file : page_files()) {
    if (!file.path.starts_with(kTextsFolder)) continue;
    const std::size_t end = file.path.find('/', kTextsFolder.size());
    const std::string language(file.path.substr(kTextsFolder.size(), end - kTextsFolder.size()));
    if (end != std::string_view::npos && std::ranges::count(languages, language) == 0) languages.push_back(language);
  }
  return languages;
}

/// Returns each place with its braces. One that lacks its closing brace ends with its word.
std::vector<std::string> places_in(std::string_view text) {
  std::vector<std::string> places;
  for (std::size_t open = text.find('{'); open != std::string_view::npos; open = text.find('{', open + 1)) {
    const std::size_t close = text.find('}', open);
    const std::size_t end = close < text.find('{', open + 1) ? close + 1 : text.find(' ', open);
    places.emplace_back(text.substr(open, end - open));
  }
  return places;
}

void check_places(const std::string& key, const std::string& text, const std::string& english) {
  std::vector<std::string> known = places_in(fmt::format("{} {}", english, family_of(key).places));
  std::ranges::sort(known);
  known.erase(std::ranges::unique(known).begin(), known.end());
  for (const std::string& place : places_in(text)) {
    if (std::ranges::count(known, place) > 0) continue;
    throw bad_input(codes::kBadTexts, fmt::format("The text {} has no place {}.", quote(key), quote(place)),
                    known.empty() ? "It takes no places, so leave the braces out."
                                  : fmt::format("Did you mean {}?", nearest(place, known)));
  }
}

TextsByKey read_own_texts(const std::string& file, const TextsByKey& english) {
  const JsonValue own = JsonValue::parse(read_text_file(file, "table of texts", kMebibyte), "It");
  const TextsByKey retired = shipped_texts("retired.json");
  TextsByKey texts;
  for (const std::string& key : own.keys()) {
    const bool known = english.contains(key);
    if (!known && !family_of(key).open_ended) {
      if (retired.contains(key)) continue;
      std::vector<std::string> keys;
      for (const auto& entry : english) keys.push_back(entry.first);
      throw bad_input(codes::kBadTexts, fmt::format("The page has no text {}.", quote(key)),
                      fmt::format("Did you mean {}?", nearest(key, keys)));
    }
    texts[key] = own.text(key);
    check_places(key, texts[key], known ? english.at(key) : "");
  }
  return texts;
}

/// Each key is taken from the first of the tables that has it.
std::string layered_json(const std::vector<TextsByKey>& tables) {
  TextsByKey texts;
  for (const TextsByKey& table : tables) texts.insert(table.begin(), table.end());
  JsonObject object;
  for (const auto& [key, text] : texts) object.set(key, text);
  return object.text();
}

}  // namespace

PageTexts::PageTexts(const std::string& own_file) {
  const auto shipped = [](const std::string& language) { return shipped_texts(language + "/"); };
  const TextsByKey english = shipped(kEnglish);
  TextsByKey own;
  try {
    if (!own_file.empty()) own = read_own_texts(own_file, english);
  } catch (const Error& error) {
    throw bad_input(codes::kBadTexts, fmt::format("The texts in {} cannot be used.", own_file), error.what());
  }

  // An exhibitor's own title heads every kind of table for which they give no other.
  for (const auto& entry : english) {
    if (entry.first.starts_with("title.") && own.contains("title")) own.try_emplace(entry.first, own.at("title"));
  }
  if (own.contains("language")) own["language"] = std::string(trim(own.at("language")));
  // A regional tag, such as de-CH, stands in for the shipped language that it belongs to.
  const std::string first = own.contains("language") ? own.at("language") : kEnglish;
  const std::string base = lower(first.substr(0, first.find_first_of("-_")));
  by_path_["/texts.json"] = layered_json({own, shipped(base), english});
  std::vector<std::string> languages{first};
  for (const std::string& language : shipped_languages()) {
    if (language != base) languages.push_back(language);
    by_path_[fmt::format("{}{}.json", kTextsFolder, language)] = layered_json({shipped(language), english});
  }
  by_path_["/languages.json"] = JsonObject().set("languages", languages).text();
}

std::optional<std::string> PageTexts::find(const std::string& path) const {
  const auto found = by_path_.find(path);
  return found == by_path_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace ttt::exhibition
