#include "replay/recorded_config.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "base/text.hpp"
#include "controller/config/settings.hpp"

namespace ttt::replay {
namespace {

std::map<std::string, std::string> values_in(const std::string& text) {
  std::map<std::string, std::string> values;
  std::istringstream lines(text);
  std::string prefix;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with('[')) prefix = line.substr(1, line.find(']') - 1) + ".";
    const std::size_t equals = line.find('=');
    if (equals == std::string::npos) continue;
    values[prefix + std::string(trim(line.substr(0, equals)))] = trim(line.substr(equals + 1));
  }
  return values;
}

}  // namespace

RecordedConfig read_recorded_config(const std::string& text) {
  RecordedConfig recorded{.values = values_in(text)};
  if (const auto mechanism = recorded.values.find("mechanism"); mechanism != recorded.values.end()) {
    std::string& name = recorded.config.mechanisms.chosen_name = mechanism->second;
    std::erase(name, '"');
  }
  const std::vector<Setting> known = controller::settings(recorded.config);
  std::string usable;
  std::vector<std::string> unknown;
  for (const auto& [key, value] : recorded.values) {
    const std::string name = controller::current_key_name(key);
    if (std::ranges::find(known, name, &Setting::name) != known.end()) {
      usable += fmt::format("{} = {}\n", name, value);
    } else if (name != "version") {
      unknown.push_back(quote(key));
    }
  }
  if (!unknown.empty()) {
    recorded.warnings.push_back(
        fmt::format("The recorded config sets {}, which this ttt does not know. The turn is judged without that.",
                    list_in_words(unknown)));
  }

  try {
    recorded.config = controller::parse_config(usable, "the recorded config");
  } catch (const Error& error) {
    recorded.config = controller::parse_relaxed_config(usable, "the recorded config");
    recorded.drivable = false;
    const std::string_view message = error.what();
    recorded.warnings.push_back(fmt::format(
        "This ttt would refuse the recorded config, so the turn is judged with its values but without its motion. ({})",
        message.substr(message.find(": ") + 2)));
  }
  return recorded;
}

}  // namespace ttt::replay
