#include "vision/camera/media.hpp"

#include <dlfcn.h>
#include <fmt/core.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "vision/error_codes.hpp"

namespace ttt::vision {
namespace {

const Media* load_module() {
  std::string problem = "it is neither beside the program nor in ../lib/ttt";
  // The module lies beside build/ttt, in lib/ttt once installed, and one folder above a test or a benchmark.
  for (const char* const folder : {"", "/../lib/ttt", "/.."}) {
    const std::string path = program_folder() + folder + "/ttt-media.so";
    if (::access(path.c_str(), F_OK) != 0) continue;
    void* const module = ::dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
    void* const entry = module != nullptr ? ::dlsym(module, "ttt_media_2") : nullptr;
    if (entry != nullptr) return reinterpret_cast<decltype(&ttt_media_2)>(entry)();
    problem = ::dlerror();
    break;
  }
  throw fault(codes::kMediaMissing,
              fmt::format("Cannot load ttt-media.so, which opens pictures and cameras: {}.", problem),
              "Build or install ttt again.");
}

}  // namespace

const Media& media() {
  static const Media* const loaded = load_module();
  return *loaded;
}

}  // namespace ttt::vision
