#include <fmt/core.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/log.hpp"
#include "base/settings_file.hpp"
#include "base/text.hpp"
#include "controller/config/settings.hpp"
#include "controller/error_codes.hpp"

namespace ttt::controller {
namespace {

constexpr std::size_t kLargestFile = 64 * kKibibyte;

std::optional<std::string> explain_stray_key(Config& config, const std::string& key) {
  const std::vector<std::string> owners = config.mechanisms.owners_of(key);
  if (owners.empty()) return std::nullopt;
  return fmt::format(
      "It is a key of the mechanism {}, and this config's is {}. Remove it, or set mechanism = \"{}\" above the first "
      "[section].",
      list_in_words(owners, "or"), config.mechanisms.chosen_name, owners.front());
}

/// Reads the mechanism first, since it decides which other keys there are. `adapt` may change each key's limits.
SettingLines read_config(std::string_view text, const std::string& origin, Config& config, void (*adapt)(Setting&)) {
  const auto bound = [&] {
    std::vector<Setting> all = settings(config);
    std::ranges::for_each(all, adapt);
    return all;
  };
  const SettingsFormat format{.noun = "config",
                              .code = codes::kBadConfig,
                              .version = kConfigVersion,
                              .example = "`ttt config` prints an example",
                              .current_name = current_key_name,
                              .first_key = "mechanism",
                              .settings_after_first = bound,
                              .explain_stray = [&](const std::string& key) { return explain_stray_key(config, key); }};
  std::vector<Setting> possible = bound();
  std::ranges::move(config.mechanisms.all_settings(), std::back_inserter(possible));
  return read_settings(text, origin, format, possible);
}

}  // namespace

Config parse_config(std::string_view text, const std::string& origin) {
  if (const std::optional<std::size_t> line = find_table(text, "plant")) {
    throw SettingLines{codes::kBadConfig, origin, {}}.error(
        *line, "This is a plant file, which describes a simulated robot, and not a config.",
        "Give it with --plant. `ttt setup --rehearse --plant FILE` makes a config for that robot.");
  }
  Config config;
  const SettingLines lines = read_config(text, origin, config, [](Setting& /*as_it_is*/) {});
  if (const auto found = find_contradiction(config)) throw lines.blame(found->names, found->cause, found->remedy);
  return config;
}

// This accepts what another version may have accepted: any word, any combination, and numbers up to ten times beyond
// today's range. What lies further out is damage, and is not safe to calculate with.
Config parse_relaxed_config(std::string_view text, const std::string& origin) {
  constexpr double kWidening = 10;
  Config config;
  read_config(text, origin, config, [](Setting& setting) {
    setting.least *= setting.least > 0 ? 1 / kWidening : kWidening;
    setting.most *= kWidening;
    setting.words.clear();
  });
  return config;
}

Config load_config(const std::string& path) {
  Config config = parse_config(read_text_file(path, "config", kLargestFile), path);
  resolve_paths(config, path);
  for (const std::string& caution : config.mechanisms.chosen().cautions())
    log::warn_once(fmt::format("{}: {}", path, caution));
  return config;
}

}  // namespace ttt::controller
