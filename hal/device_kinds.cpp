#include "hal/device_kinds.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/text.hpp"
#include "hal/error_codes.hpp"
#include "hal/ev3/kind.hpp"
#include "hal/rcx/kind.hpp"
#include "hal/spike/kind.hpp"
#include "hal/uno/kind.hpp"

namespace ttt::hal {

std::span<const DeviceKind* const> device_kinds() {
  static const std::array kKinds{
      &rcx::kind(),
      &ev3::kind(),
      &uno::kind(),
      &spike::kind(),
  };
  return kKinds;
}

std::vector<std::string> device_names() {
  std::vector<std::string> names;
  for (const DeviceKind* kind : device_kinds()) names.emplace_back(kind->name);
  return names;
}

const DeviceKind& find_device_kind(std::string_view name) {
  for (const DeviceKind* kind : device_kinds()) {
    if (kind->name == name) return *kind;
  }
  throw bad_input(codes::kUnknownDevice, fmt::format("There is no device {}.", quote(name)),
                  fmt::format("Use {}.", list_in_words(device_names(), "or")));
}

const DeviceKind* device_with(UsbId id) {
  for (const DeviceKind* kind : device_kinds()) {
    if (std::ranges::find(kind->usb_ids, id) != kind->usb_ids.end()) return kind;
  }
  return nullptr;
}

}  // namespace ttt::hal
