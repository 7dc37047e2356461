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

}  // namespace

void require_suitable_device(const controller::Config& config) {
  const hal::DeviceKind* const device = device_of(config);
  if (device == nullptr) return;
  const motion::MechanismConfig& mechanism = config.mechanisms.chosen();
  if (!device->can(mechanism.needs())) {
    throw bad_input(codes::kUnsuitedDevice,
                    fmt::format("The mechanism \"{}\" needs a device that can {}, and {} cannot.", mechanism.name(),
                                mechanism.needs().in_words, device->in_words),
                    fmt::format("Use the device {}, or set `mechanism` in the config to what the robot has.",
                                list_in_words(devices_that_can(mechanism.needs()), "or")));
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
