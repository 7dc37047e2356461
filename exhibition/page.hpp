#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "exhibition/http/message.hpp"
#include "exhibition/page_texts.hpp"

namespace ttt::exhibition {

struct PageFile {
  /// The path is written as in a URL, such as "/index.html".
  std::string_view path;
  std::string_view contents;
};

/// Returns every file of exhibition/web/, as it was built into the program.
[[nodiscard]] std::span<const PageFile> page_files();

class Page {
 public:
  /// `texts_file`, unless empty, replaces some or all of the texts. Throws `bad_texts`.
  explicit Page(const std::string& texts_file) : texts_(texts_file) {}

  [[nodiscard]] std::optional<Reply> find(const std::string& path) const;

 private:
  PageTexts texts_;
};

}  // namespace ttt::exhibition
