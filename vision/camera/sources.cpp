#include "vision/camera/sources.hpp"

#include <glob.h>
#include <unistd.h>

#include <filesystem>
#include <set>

#include "base/files.hpp"
#include "base/text.hpp"

namespace ttt::vision {
namespace {

bool is_camera_index(const std::string& typed) { return typed.find_first_not_of("0123456789") == std::string::npos; }

bool names_existing_file(const std::string& path) { return ::access(path.c_str(), F_OK) == 0; }

CameraSource source_by_spelling(const std::string& typed) {
  using Kind = CameraSource::Kind;
  constexpr std::string_view kCommandPrefix = "exec:";
  if (typed == "-" || typed == "pipe:" || typed == "pipe:0") return {Kind::kStandardInput, typed};
  if (lower(typed).starts_with(kCommandPrefix)) return {Kind::kCommand, typed.substr(kCommandPrefix.size())};
  // A pipeline begins with the name of an element, and a path with a "!" in it mostly has a folder before that.
  const std::string_view first_word = trim(typed).substr(0, trim(typed).find_first_of(" \t\n!"));
  const bool pipeline = typed.find('!') != std::string::npos && first_word.find_first_of("/.") == std::string::npos;
  return {pipeline ? Kind::kPipeline : Kind::kPath, typed};
}

std::vector<std::string> paths_matching(const std::string& pattern) {
  glob_t found{};
  ::glob(pattern.c_str(), 0, nullptr, &found);
  std::vector<std::string> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  ::globfree(&found);
  return paths;
}

}  // namespace

CameraSource CameraSource::parse(const std::string& typed) {
  if (is_camera_index(typed)) return {Kind::kPath, "/dev/video" + (typed.empty() ? "0" : typed)};
  if (typed == "/dev/stdin" && !std::filesystem::is_regular_file(typed)) return {Kind::kStandardInput, typed};
  return names_existing_file(typed) ? CameraSource{Kind::kPath, typed} : source_by_spelling(typed);
}

std::string source_beside(const std::string& config_file, const std::string& typed) {
  if (is_camera_index(typed)) return typed;
  const std::string path = path_beside(config_file, typed);
  return source_by_spelling(typed).kind == CameraSource::Kind::kPath || names_existing_file(path) ? path : typed;
}

std::vector<std::string> cameras_present(const std::string& device_folder) {
  // A webcam's pictures come from its index 0. Two of one make may share an id, and then only the socket tells them
  // apart.
  std::vector<std::string> names;
  std::set<std::filesystem::path> devices;
  for (const char* const pattern : {"/v4l/by-id/*-index0", "/v4l/by-path/*-index0"}) {
    for (const std::string& name : paths_matching(device_folder + pattern)) {
      std::error_code dangling;
      const std::filesystem::path device = std::filesystem::canonical(name, dangling);
      if (!dangling && devices.insert(device).second) names.push_back(name);
    }
  }
  return names.empty() ? paths_matching(device_folder + "/video[0-9]*") : names;
}

}  // namespace ttt::vision
