#include "sim/emulations.hpp"

#include <fmt/core.h>

#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"
#include "sim/ev3/brick.hpp"
#include "sim/rcx/brick.hpp"
#include "sim/uno/board.hpp"
#include "sim/uno/plotter.hpp"

namespace ttt::sim {

std::span<const Emulation> emulations() {
  static const std::vector<Emulation> all{
      // RCX
      {"rcx", "rcx", rcx::kSerialTower, rcx::make_brick<rcx::Firmware::kVersion1>},
      {"rcx-usb", "rcx", rcx::kUsbTower, rcx::make_brick<rcx::Firmware::kVersion1>},
      {"rcx-2.0", "rcx", rcx::kSerialTower, rcx::make_brick<rcx::Firmware::kVersion2>},

      // EV3
      {"ev3", "ev3", ev3::kBluetooth, ev3::make_bluetooth_brick},
      {"ev3-usb", "ev3", ev3::kUsb, ev3::make_usb_brick},

      // Uno
      {"uno", "uno", uno::kWire, uno::make_plotter},
  };
  return all;
}

const Emulation& find_emulation(std::string_view name) {
  std::vector<std::string> names;
  for (const Emulation& emulation : emulations()) {
    if (emulation.name == name) return emulation;
    names.emplace_back(emulation.name);
  }
  throw bad_input("unknown_device", fmt::format("There is no emulator for {}.", quote(name)),
                  fmt::format("Use {}.", list_in_words(names, "or")));
}

}  // namespace ttt::sim
