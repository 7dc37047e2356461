#include "base/files.hpp"
#include "base/log.hpp"
#include "base/settings_file.hpp"
#include "controller/config/settings.hpp"
#include "controller/error_codes.hpp"

namespace ttt::controller {
namespace {

constexpr std::size_t kLargestFile = 64 * kKibibyte;

SettingsFormat config_format() {
  return {.noun = "config",
          .code = codes::kBadConfig,
          .version = kConfigVersion,
          .example = "`ttt config` prints an example",
          .current_name = current_key_name};
}

}  // namespace

Config parse_config(std::string_view text, const std::string& origin) {
  if (const std::optional<std::size_t> line = find_table(text, "plant")) {
    throw SettingLines{codes::kBadConfig, origin, {}}.error(
        *line, "This is a plant file, which describes a simulated robot, and not a config.",
        "Give it with --plant. `ttt setup --rehearse --plant FILE` makes a config for that robot.");
  }
  Config config;
  const SettingLines lines = read_settings(text, origin, config_format(), settings(config));
  if (const auto found = find_contradiction(config)) throw lines.blame(found->names, found->cause, found->remedy);
  return config;
}

// This accepts what another version may have accepted: any word, any combination, and numbers up to ten times beyond
// today's range. What lies further out is damage, and is not safe to calculate with.
Config parse_relaxed_config(std::string_view text, const std::string& origin) {
  constexpr double kWidening = 10;
  Config config;
  std::vector<Setting> relaxed = settings(config);
  for (Setting& setting : relaxed) {
    setting.least *= setting.least > 0 ? 1 / kWidening : kWidening;
    setting.most *= kWidening;
    setting.words.clear();
  }
  read_settings(text, origin, config_format(), relaxed);
  return config;
}

Config load_config(const std::string& path) {
  Config config = parse_config(read_text_file(path, "config", kLargestFile), path);
  resolve_paths(config, path);
  for (const std::string& caution : config.mechanisms.chosen().cautions()) log::warn_once(path + ": " + caution);
  return config;
}

}  // namespace ttt::controller
