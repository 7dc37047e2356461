#include "hal/link/file_transport.hpp"

#include <linux/hidraw.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "hal/link/device_file.hpp"
#include "hal/link/terminal_label.hpp"

namespace ttt::hal {
namespace {

/// This is larger than any HID report, which must be read whole.
constexpr std::size_t kMostBytes = 4096;

speed_t speed_code(int baud) {
  switch (baud) {
    case 2400:
      return B2400;
    case 4800:
      return B4800;
    case 9600:
      return B9600;
    case 19200:
      return B19200;
    case 38400:
      return B38400;
    case 57600:
      return B57600;
    default:
      return B115200;
  }
}

void set_line(int terminal, const LineSettings& settings, const std::string& path) {
  termios line = {};
  if (::tcgetattr(terminal, &line) != 0) throw wrong_device(path, "not a serial port");
  ::cfmakeraw(&line);
  ::cfsetspeed(&line, speed_code(settings.baud));
  line.c_iflag &= ~static_cast<tcflag_t>(IXOFF | IXANY);
  line.c_cflag &= ~static_cast<tcflag_t>(CSTOPB | CRTSCTS | PARODD);
  line.c_cflag |= CLOCAL | CREAD | (settings.odd_parity ? PARENB | PARODD : 0);
  // A pseudo-terminal has no parity, and says EINVAL if nothing else was to change.
  if (::tcsetattr(terminal, TCSANOW, &line) != 0 && errno != EINVAL) throw cannot_open(path, errno);
  ::tcflush(terminal, TCIFLUSH);
}

/// Keyboards and security keys are hidraw devices too, and must not be sent a robot's commands.
void require_usb_id(int node, const DeviceKind& device, const std::string& path) {
  hidraw_devinfo about = {};
  const bool answered = ::ioctl(node, HIDIOCGRAWINFO, &about) == 0;
  const UsbId id{static_cast<std::uint16_t>(about.vendor), static_cast<std::uint16_t>(about.product)};
  if (answered && std::ranges::find(device.usb_ids, id) != device.usb_ids.end()) return;
  throw wrong_device(path, "a HID device, but not " + std::string(device.in_words));
}

bool is_transient(int number) { return number == EAGAIN || number == EINTR || number == ETIMEDOUT; }

}  // namespace

void FileTransport::open(const LineSettings& settings) {
  file_.close();
  Descriptor file = open_exclusively(path_);
  if (node_ == Kind::kSerial) {
    set_line(file.get(), settings, path_);
    kind_ = labelled_kind(file.get());
  }
  if (node_ == Kind::kHidraw) require_usb_id(file.get(), device_, path_);
  file_ = std::move(file);
}

void FileTransport::write(std::span<const std::uint8_t> bytes) {
  RealClock clock;
  while (!bytes.empty()) {
    const ssize_t count = ::write(file_.get(), bytes.data(), bytes.size());
    if (count > 0) {
      bytes = bytes.subspan(std::min(static_cast<std::size_t>(count), bytes.size()));
    } else if (count == 0 || !is_transient(errno) || clock.now() >= kWriteTimeout ||
               !await(file_.get(), POLLOUT, kWriteTimeout, path_)) {
      throw link_lost(path_);
    }
  }
}

Bytes FileTransport::read(Milliseconds timeout) {
  if (!await(file_.get(), POLLIN, timeout, path_)) return {};
  Bytes bytes(kMostBytes);
  const ssize_t count = ::read(file_.get(), bytes.data(), bytes.size());
  if (count < 0 && !is_transient(errno)) throw link_lost(path_);
  bytes.resize(count > 0 ? static_cast<std::size_t>(count) : 0);
  return bytes;
}

}  // namespace ttt::hal
