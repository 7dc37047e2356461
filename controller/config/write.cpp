#include <fmt/core.h>

#include "base/settings_file.hpp"
#include "controller/config/settings.hpp"

namespace ttt::controller {

std::string config_text(const Config& config, bool commented) {
  Config bound = config;
  std::string text = commented ? "# A ttt config. Every key may be left out, and then has its default.\n" : "";
  text += fmt::format("version = {}\n{}", kConfigVersion, commented ? "\n" : "");
  return text + settings_text(settings(bound), commented);
}

}  // namespace ttt::controller
