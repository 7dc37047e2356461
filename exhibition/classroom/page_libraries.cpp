#include "exhibition/classroom/page_libraries.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "base/files.hpp"
#include "base/text.hpp"

namespace ttt::exhibition {
namespace {

std::string library_type(const std::filesystem::path& file) {
  const bool script = file.extension() == ".js" || file.extension() == ".mjs";
  return script ? "text/javascript; charset=utf-8" : "application/octet-stream";
}

/// A class shares one wireless network, so a library travels compressed, and a browser that has it is told so.
Reply send_library(const std::filesystem::path& file, const Request& request) {
  constexpr std::size_t kLargestLibrary = 32 * kMebibyte;
  const bool compressed = lower(request.accept_encoding.value_or("")).find("gzip") != std::string::npos;
  const std::string path = file.string() + (compressed ? ".gz" : "");
  std::error_code ignored;  // Reading the file says what is wrong with it.
  const std::string tag = fmt::format(R"("{}-{}")", std::filesystem::file_size(path, ignored),
                                      std::filesystem::last_write_time(path, ignored).time_since_epoch().count());
  Reply reply{.type = library_type(file),
              .headers = {{"Cache-Control", "no-cache"}, {"ETag", tag}, {"Vary", "Accept-Encoding"}}};
  if (request.if_none_match == tag) {
    reply.status = 304;
    return reply;
  }
  if (compressed) reply.headers["Content-Encoding"] = "gzip";
  reply.body = read_file(path, "library", kLargestLibrary);
  return reply;
}

}  // namespace

std::vector<Route> page_library_routes() {
  std::vector<Route> routes;
  // The folder lies beside build/ttt, and in share/ttt once installed.
  for (const char* const place : {"/page-libraries", "/../share/ttt/page-libraries"}) {
    std::error_code absent;
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(program_folder() + place, absent)) {
      if (file.extension() == ".gz") continue;
      routes.push_back({"GET", "/libraries/" + file.filename().string(), Role::kViewer,
                        [file](const Request& request) { return send_library(file, request); }});
    }
    if (!routes.empty()) break;
  }
  return routes;
}

}  // namespace ttt::exhibition
