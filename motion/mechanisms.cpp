#include "motion/mechanisms.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "motion/error_codes.hpp"

namespace ttt::motion {
namespace {

/// `Config` is MechanismConfig, with or without const.
template <typename Config>
std::vector<Config*> each_of(auto& configs) {
  return std::apply([](auto&... config) { return std::vector<Config*>{&config...}; }, configs);
}

template <typename Config>
Config& find_named(auto& configs, const std::string& name) {
  std::vector<std::string> names;
  for (Config* const config : each_of<Config>(configs)) {
    if (config->name() == name) return *config;
    names.emplace_back(config->name());
  }
  throw bad_input(codes::kUnknownMechanism, fmt::format("There is no mechanism {}.", quote(name)),
                  fmt::format("Use {}.", list_in_words(names, "or")));
}

}  // namespace

const MechanismConfig& Mechanisms::chosen() const { return find_named<const MechanismConfig>(configs_, chosen_name); }
MechanismConfig& Mechanisms::chosen() { return find_named<MechanismConfig>(configs_, chosen_name); }

std::vector<std::string> Mechanisms::names() const {
  return std::apply([](const auto&... config) { return std::vector{std::string(config.name())...}; }, configs_);
}

std::vector<std::string> Mechanisms::owners_of(const std::string& key) {
  std::vector<std::string> owners;
  for (MechanismConfig* const config : each_of<MechanismConfig>(configs_)) {
    const std::vector<Setting> own = config->settings();
    if (std::ranges::find(own, key, &Setting::name) != own.end()) owners.emplace_back(config->name());
  }
  return owners;
}

std::vector<Setting> Mechanisms::all_settings() {
  std::vector<Setting> all;
  for (MechanismConfig* const config : each_of<MechanismConfig>(configs_)) {
    const std::vector<Setting> own = config->settings();
    all.insert(all.end(), own.begin(), own.end());
  }
  return all;
}

}  // namespace ttt::motion
