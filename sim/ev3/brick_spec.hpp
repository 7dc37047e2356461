#pragma once

#include <cstddef>
#include <cstdint>

namespace ttt::sim::ev3 {

/// The figures of an emulated EV3 that vary from brick to brick, or that are estimates. Tests vary each of them.
struct BrickSpec {
  /// The share of its stall torque that a motor loses in its gearbox. The defaults are the power that LEGO's firmware
  /// adds to overcome it: 5% for the axes' large motors, and 20% for the pliers' medium motor.
  double axis_friction = 0.05;
  double pliers_friction = 0.2;
  /// This is an estimate for the firmware's interpreter on its 300 MHz processor.
  int instructions_per_ms = 60;
  /// The time from reading a frame to its first instruction, estimated from the quickest round trip logged on USB.
  int launch_ms = 3;
  /// An idle brick takes up to this long to read a USB report. Logged round trips vary by this much.
  int longest_usb_pickup_ms = 12;
  /// A brick on a full-speed (USB 1.1) link has reports of 64 bytes.
  std::size_t usb_report_size = 1024;
  /// This is the NXT colour sensor's time. The other light sensors are quicker, by how much is not known.
  int mode_change_ms = 300;
  /// A real brick takes about half a minute to start.
  int boot_ms = 400;
  /// The brick's clock shows this at first. It counts in 32 bits, and wraps round.
  std::uint32_t first_clock_ms = 0;
};

}  // namespace ttt::sim::ev3
