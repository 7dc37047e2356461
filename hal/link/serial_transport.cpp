#include "hal/link/serial_transport.hpp"

#include <fcntl.h>
#include <libserialport.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/ioctl.h>

#include <cerrno>
#include <filesystem>

#include "hal/link/device_file.hpp"

namespace ttt::hal {
namespace {

void require(sp_return result, const std::string& path) {
  if (result == SP_OK) return;
  const int number = result == SP_ERR_FAIL ? sp_last_error_code() : EINVAL;
  if (number == ENOTTY) throw wrong_device(path, "not a serial port");
  throw cannot_open(path, number);
}

}  // namespace

SerialTransport::Handle SerialTransport::find(const std::string& path) {
  // The library looks the name up in sysfs as it stands, so links must be followed first.
  std::error_code problem;
  const std::string resolved = std::filesystem::canonical(path, problem).string();
  sp_port* port = nullptr;
  const bool found = !problem && sp_get_port_by_name(resolved.c_str(), &port) == SP_OK;
  return {found ? port : nullptr, sp_free_port};
}

bool SerialTransport::knows(const std::string& path) { return find(path) != nullptr; }

void SerialTransport::open(const LineSettings& settings) {
  close();
  // sp_open() changes the line's settings, which must not happen to a port that another program is using.
  const Descriptor reserved = open_exclusively(path_);
  port_ = find(path_);
  if (!port_) throw wrong_device(path_, "not a serial port");
  ::flock(reserved.get(), LOCK_UN);  // Newer versions of the library take the lock themselves.
  require(sp_open(port_.get(), SP_MODE_READ_WRITE), path_);
  sp_get_port_handle(port_.get(), &descriptor_);
  try {
    configure(settings);
  } catch (const Error&) {
    close();
    throw;
  }
}

void SerialTransport::configure(const LineSettings& settings) {
  hal::lock(descriptor_, path_);
  ::ioctl(descriptor_, TIOCEXCL);             // This keeps out the programs that ignore locks.
  ::fcntl(descriptor_, F_SETFD, FD_CLOEXEC);  // A strategy's process must not inherit the robot.
  sp_port* const port = port_.get();
  require(sp_set_baudrate(port, settings.baud), path_);
  require(sp_set_bits(port, 8), path_);
  require(sp_set_stopbits(port, 1), path_);
  require(sp_set_flowcontrol(port, SP_FLOWCONTROL_NONE), path_);
  require(sp_set_parity(port, settings.odd_parity ? SP_PARITY_ODD : SP_PARITY_NONE), path_);
  require(sp_flush(port, SP_BUF_INPUT), path_);
}

void SerialTransport::close() {
  if (descriptor_ < 0) return;
  ::ioctl(std::exchange(descriptor_, -1), TIOCNXCL);
  sp_close(port_.get());
}

void SerialTransport::write(std::span<const std::uint8_t> bytes) {
  const auto timeout_ms = static_cast<unsigned>(kWriteTimeout.count());
  if (descriptor_ < 0 ||
      sp_blocking_write(port_.get(), bytes.data(), bytes.size(), timeout_ms) != static_cast<int>(bytes.size())) {
    throw link_lost(path_);
  }
}

Bytes SerialTransport::read(Milliseconds timeout) {
  // The library's own blocking read does not notice an unplugged port: it spins until the timeout.
  if (!await(descriptor_, POLLIN, timeout, path_)) return {};
  Bytes bytes(1024);
  const int count = sp_nonblocking_read(port_.get(), bytes.data(), bytes.size());
  if (count < 0) throw link_lost(path_);
  bytes.resize(static_cast<std::size_t>(count));
  return bytes;
}

}  // namespace ttt::hal
