#include "rig/device_choice.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "hal/device_kinds.hpp"
#include "hal/error_codes.hpp"
#include "sim/emulations.hpp"

namespace ttt::rig {
namespace {

/// Returns null for the built-in device.
const hal::DeviceKind* device_of(const controller::Config& config) {
  if (!config.simulated()) return &hal::find_device_kind(config.device);
  const std::string emulated = lower(config.simulator.emulate);
  return emulated == "none" || emulated == "sim" ? nullptr : &sim::find_emulation(emulated).device;
}

std::vector<std::string> devices_that_can(hal::Ability ability) {
  std::vector<std::string> names;
  for (const hal::DeviceKind* kind : hal::device_kinds()) {
    if (kind->can(ability)) names.emplace_back(kind->name);
  }
  return names;
}

std::vector<std::string> mechanisms_for(const hal::DeviceKind& device) {
  motion::Mechanisms mechanisms;
  std::vector<std::string> names = mechanisms.names();
  std::erase_if(names, [&](const std::string& name) {
    mechanisms.chosen_name = name;
    return !device.can(mechanisms.chosen().needs());
  });
  return names;
}

}  // namespace

controller::Config usual_config(std::string_view device) {
  const std::span<const sim::Emulation> all = sim::emulations();
  const std::string name = lower(device);
  const auto emulation = std::ranges::find(all, std::string_view(name), &sim::Emulation::name);
  if (emulation == all.end()) return {};
  const std::vector<std::string> mechanisms = mechanisms_for(emulation->device);
  if (mechanisms.empty() || mechanisms.front() == motion::Mechanisms().chosen_name) return {};
  const char* const lamp = emulation->device.can(hal::kLightLamp) ? "" : "light.lamp = 'always'";
  return controller::parse_config(fmt::format("mechanism = '{}'\n{}", mechanisms.front(), lamp), name);
}

void require_suitable_device(const controller::Config& config) {
  const hal::DeviceKind* const device = device_of(config);
  if (device == nullptr) return;
  const motion::MechanismConfig& mechanism = config.mechanisms.chosen();
  if (!device->can(mechanism.needs())) {
    throw bad_input(codes::kUnsuitedDevice,
                    fmt::format("The mechanism \"{}\" needs a device that can {}, and {} cannot.", mechanism.name(),
                                mechanism.needs().in_words, device->in_words),
                    fmt::format("Use the device {}, or set `mechanism` in the config to {}.",
                                list_in_words(devices_that_can(mechanism.needs()), "or"),
                                list_in_words(mechanisms_for(*device), "or")));
  }
  if (config.sensor == "light" && !mechanism.has_own_light() && !device->can(hal::kLightLamp)) {
    throw bad_input(codes::kUnsuitedDevice,
                    fmt::format("The config has a lamp, and {} cannot {}.", device->in_words, hal::kLightLamp.in_words),
                    "Set light.lamp = \"always\", to read by the sensor's own light.");
  }
}

std::vector<std::string> suitable_emulations(const controller::Config& config) {
  const motion::MechanismConfig& mechanism = config.mechanisms.chosen();
  std::vector<std::string> names;
  for (const sim::Emulation& emulation : sim::emulations()) {
    const hal::DeviceKind& device = emulation.device;
    if (device.can(mechanism.needs()) && (mechanism.has_own_light() || device.can(hal::kLightLamp))) {
      names.emplace_back(emulation.name);
    }
  }
  return names;
}

}  // namespace ttt::rig
