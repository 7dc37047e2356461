#include "exhibition/page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

#include "base/error.hpp"
#include "base/json_object.hpp"
#include "base/json_value.hpp"
#include "base/text.hpp"
#include "exhibition/error_codes.hpp"

namespace ttt::exhibition {
namespace {

constexpr std::string_view kTextsPath = "/texts.json";
/// A pupil's Python runs in this worker, which may compile WebAssembly but can make no connection.
constexpr std::string_view kPythonWorkerPath = "/workshop/python-worker.js";
constexpr std::string_view kPythonWorkerPolicy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'";
constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kTypes{{
    {".html", "text/html; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".json", "application/json"},
    {".svg", "image/svg+xml"},
}};

const PageFile* built_in(std::string_view path) {
  const auto found = std::ranges::find(page_files(), path, &PageFile::path);
  return found == page_files().end() ? nullptr : &*found;
}

/// Returns whether a file of texts may add this key. It may where the program has more codes, rules and faults than the
/// built-in texts list.
bool is_open_ended(const std::string& key) {
  return std::ranges::any_of(std::array{"code.", "rule.", "fault.", "level."},
                             [&](const char* prefix) { return key.starts_with(prefix); });
}

std::string merged_texts(const std::string& file) {
  const JsonValue english = JsonValue::parse(built_in(kTextsPath)->contents, "The table of texts");
  const JsonValue own = JsonValue::parse(read_text_file(file, "table of texts", kMebibyte), "It");
  std::vector<std::string> keys;
  JsonObject merged;
  for (const std::string& key : english.keys()) {
    keys.push_back(key);
    if (!own.has(key)) merged.set(key, english.text(key));
  }
  for (const std::string& key : own.keys()) {
    if (!english.has(key) && !is_open_ended(key)) {
      throw bad_input(codes::kBadTexts, fmt::format("The page has no text {}.", quote(key)),
                      fmt::format("Did you mean {}?", nearest(key, keys)));
    }
    merged.set(key, own.text(key));
  }
  return merged.text();
}

}  // namespace

Page::Page(const std::string& texts_file) {
  try {
    texts_ = texts_file.empty() ? built_in(kTextsPath)->contents : merged_texts(texts_file);
  } catch (const Error& error) {
    throw bad_input(codes::kBadTexts, fmt::format("The texts in {} cannot be used.", texts_file), error.what());
  }
}

std::optional<Reply> Page::find(const std::string& path) const {
  if (path == kTextsPath) return Reply{.body = texts_};
  const PageFile* const file = built_in(path == "/" ? "/index.html" : std::string_view(path));
  if (file == nullptr) return std::nullopt;
  const auto type = std::ranges::find_if(kTypes, [&](const auto& known) { return file->path.ends_with(known.first); });
  Reply reply{.body = std::string(file->contents), .type = std::string(type->second)};
  if (path == kPythonWorkerPath) reply.headers["Content-Security-Policy"] = kPythonWorkerPolicy;
  return reply;
}

}  // namespace ttt::exhibition
