#include "exhibition/page.hpp"

#include <algorithm>
#include <array>

namespace ttt::exhibition {
namespace {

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

}  // namespace

std::optional<Reply> Page::find(const std::string& path) const {
  if (std::optional<std::string> table = texts_.find(path)) return Reply{.body = std::move(*table)};
  const PageFile* const file = built_in(path == "/" ? "/index.html" : std::string_view(path));
  if (file == nullptr) return std::nullopt;
  const auto type = std::ranges::find_if(kTypes, [&](const auto& known) { return file->path.ends_with(known.first); });
  Reply reply{.body = std::string(file->contents), .type = std::string(type->second)};
  if (path == kPythonWorkerPath) reply.headers["Content-Security-Policy"] = kPythonWorkerPolicy;
  return reply;
}

}  // namespace ttt::exhibition
