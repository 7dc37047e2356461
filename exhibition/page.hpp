#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "exhibition/http/message.hpp"

namespace ttt::exhibition {

struct PageFile {
  /// As in a URL: "/index.html".
  std::string_view path;
  std::string_view contents;
};

/// Everything in exhibition/web/, built into the program.
[[nodiscard]] std::span<const PageFile> page_files();

class Page {
 public:
  /// `texts_file`, unless empty, replaces some or all of the texts. Throws `bad_texts`.
  explicit Page(const std::string& texts_file);

  [[nodiscard]] std::optional<Reply> find(const std::string& path) const;

 private:
  std::string texts_;
};

}  // namespace ttt::exhibition
