#include "sim/emulations.hpp"

#include <fmt/core.h>

#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"
#include "hal/error_codes.hpp"
#include "hal/ev3/kind.hpp"
#include "hal/rcx/kind.hpp"
#include "hal/spike/kind.hpp"
#include "hal/uno/kind.hpp"
#include "sim/ev3/brick.hpp"
#include "sim/rcx/brick.hpp"
#include "sim/spike/hub.hpp"
#include "sim/uno/board.hpp"
#include "sim/uno/plotter.hpp"

namespace ttt::sim {

std::span<const Emulation> emulations() {
  static const std::vector<Emulation> all{
      {"rcx", hal::rcx::kind(), rcx::kSerialTower, rcx::make_brick<rcx::Firmware::kVersion1>},
      {"rcx-usb", hal::rcx::kind(), rcx::kUsbTower, rcx::make_brick<rcx::Firmware::kVersion1>},
      {"rcx-2.0", hal::rcx::kind(), rcx::kSerialTower, rcx::make_brick<rcx::Firmware::kVersion2>},
      {"ev3", hal::ev3::kind(), ev3::kBluetooth, ev3::make_bluetooth_brick},
      {"ev3-usb", hal::ev3::kind(), ev3::kUsb, ev3::make_usb_brick},
      {"uno", hal::uno::kind(), uno::kWire, uno::make_plotter},
      {"spike", hal::spike::kind(), spike::kUsb, spike::make_hub},
  };
  return all;
}

const Emulation& find_emulation(std::string_view name) {
  std::vector<std::string> names;
  for (const Emulation& emulation : emulations()) {
    if (emulation.name == name) return emulation;
    names.emplace_back(emulation.name);
  }
  throw bad_input(codes::kUnknownDevice, fmt::format("There is no emulator for {}.", quote(name)),
                  fmt::format("Use {}.", list_in_words(names, "or")));
}

}  // namespace ttt::sim
