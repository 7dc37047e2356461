#include <fmt/core.h>

#include "base/settings_file.hpp"
#include "controller/config/settings.hpp"

namespace ttt::controller {

std::string config_text(const Config& config, bool commented) {
  Config bound = config;
  std::string text = commented ? "# A ttt config. Every key may be left out, and then has its default.\n" : "";
  text += fmt::format("version = {}\n{}", kConfigVersion, commented ? "\n" : "");
  std::vector<Setting> keys = settings(bound);
  if (!commented) std::erase_if(keys, [](const Setting& key) { return key.name.starts_with("exhibition."); });
  return text + settings_text(keys, commented);
}

}  // namespace ttt::controller
