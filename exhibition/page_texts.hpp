#pragma once

#include <map>
#include <optional>
#include <string>

namespace ttt::exhibition {

/// The page's words in each language. They come from the files in web/texts/, and from the user's own file.
class PageTexts {
 public:
  /// `own_file`, unless empty, names the first language and replaces some or all of its texts. Throws `bad_texts`.
  explicit PageTexts(const std::string& own_file);

  /// Returns the JSON of `/texts.json` (the first language), `/texts/LANGUAGE.json` or `/languages.json`.
  [[nodiscard]] std::optional<std::string> find(const std::string& path) const;

 private:
  std::map<std::string, std::string> by_path_;
};

}  // namespace ttt::exhibition
