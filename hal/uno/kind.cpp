#include "hal/uno/kind.hpp"

#include "hal/uno/driver.hpp"

namespace ttt::hal::uno {

const DeviceKind& kind() {
  static const DeviceKind kKind{
      .name = "uno",
      .in_words = "an Uno",
      .make_driver = construct_driver<Driver>,
      .abilities = {kCountPegs, kSendPulses, kLightLamp},
      // The last id is the CH340 of most clones, which other things use too.
      .usb_ids =
          {{0x2341, 0x0043}, {0x2341, 0x0001}, {0x2341, 0x0243}, {0x2341, 0x006A}, {0x2A03, 0x0043}, {0x1A86, 0x7523}},
  };
  return kKind;
}

}  // namespace ttt::hal::uno
