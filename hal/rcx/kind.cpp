#include "hal/rcx/kind.hpp"

#include "hal/rcx/driver.hpp"

namespace ttt::hal::rcx {

const DeviceKind& kind() {
  static const DeviceKind kKind{
      .name = "rcx",
      .in_words = "an RCX",
      .make_driver = construct_driver<Driver>,
      .usb_ids = {{0x0694, 0x0001}},
      .usb_node = Transport::Kind::kUsbTower,
      .usb_description = "LEGO USB tower",
      .downloads_program = true,
  };
  return kKind;
}

}  // namespace ttt::hal::rcx
