#pragma once

#include <string>
#include <string_view>

#include "base/descriptor.hpp"
#include "base/error.hpp"
#include "hal/clock.hpp"

/// The transports share these functions, which open a device file, wait on it and describe its faults.
namespace ttt::hal {

/// A port that takes no byte for this long is taken to be gone.
constexpr Milliseconds kWriteTimeout{2000};

/// Opens a device for reading and writing, without blocking and for this program alone.
[[nodiscard]] Descriptor open_exclusively(const std::string& path);
/// Throws `port_busy` if another program has locked the device.
void lock(int descriptor, const std::string& path);

/// Waits for one of poll()'s `events`, whatever signals come. Returns false after `timeout`, and throws `link_lost`
/// on a hang-up.
[[nodiscard]] bool await(int descriptor, short events, Milliseconds timeout, const std::string& path);

/// Returns the fault that goes with an errno from opening.
[[nodiscard]] Error cannot_open(const std::string& path, int number);
/// `what` continues the words "The port is".
[[nodiscard]] Error wrong_device(const std::string& path, std::string_view what);
[[nodiscard]] Error link_lost(const std::string& path);

}  // namespace ttt::hal
