#include "hal/link/port.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>

#include "hal/link/device_file.hpp"
#include "hal/link/file_transport.hpp"
#include "hal/link/serial_transport.hpp"

namespace ttt::hal {
namespace {

namespace fs = std::filesystem;

using Kind = Transport::Kind;

/// These two go by Linux's fixed device numbers.
bool is_pseudo_terminal(dev_t number) { return major(number) >= 136 && major(number) <= 143; }
bool is_console(dev_t number) { return major(number) == 5 || (major(number) == 4 && minor(number) < 64); }

bool is_own_terminal(dev_t number) {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    struct stat about = {};
    if (::isatty(stream) != 0 && ::fstat(stream, &about) == 0 && about.st_rdev == number) return true;
  }
  return false;
}

/// Tells the kind of a device without opening it, since opening alone sets some devices going, such as a watchdog.
Kind identify(const std::string& path, const fs::path& resolved) {
  struct stat about = {};
  if (::stat(resolved.c_str(), &about) != 0) throw cannot_open(path, errno);
  if (S_ISDIR(about.st_mode)) throw wrong_device(path, "a folder, not a port");
  if (S_ISREG(about.st_mode)) throw wrong_device(path, "an ordinary file, not a port");
  if (!S_ISCHR(about.st_mode)) throw wrong_device(path, "not a port");
  if (is_console(about.st_rdev) || is_own_terminal(about.st_rdev)) throw wrong_device(path, "a person's terminal");
  if (is_pseudo_terminal(about.st_rdev)) return Kind::kSerial;

  // A container may show a device under another name than the kernel's.
  std::error_code unlisted;
  const fs::path entry =
      fs::read_symlink(fmt::format("/sys/dev/char/{}:{}", major(about.st_rdev), minor(about.st_rdev)), unlisted);
  const std::string name = (unlisted ? resolved : entry).filename().string();
  if (name.starts_with("hidraw")) return Kind::kHidraw;
  if (name.starts_with("legousbtower")) return Kind::kUsbTower;
  if (name.starts_with("tty") || name.starts_with("rfcomm") || entry.parent_path().filename() == "tty") {
    return Kind::kSerial;
  }
  throw wrong_device(path, "not a serial port, an infrared tower or a HID device");
}

class Port : public Transport {
 public:
  Port(std::string path, const DeviceKind& device) : path_(std::move(path)), device_(device) {}

  void open(const LineSettings& settings) override {
    open_.reset();
    std::unique_ptr<Transport> chosen = choose();
    chosen->open(settings);
    open_ = std::move(chosen);
  }
  [[nodiscard]] Kind kind() const override { return open_ ? open_->kind() : Kind::kSerial; }
  void write(std::span<const std::uint8_t> bytes) override { opened().write(bytes); }
  [[nodiscard]] Bytes read(Milliseconds timeout) override { return opened().read(timeout); }

 private:
  [[nodiscard]] std::unique_ptr<Transport> choose() const {
    std::error_code problem;
    const fs::path resolved = fs::canonical(path_, problem);
    if (problem) throw cannot_open(path_, problem.value());
    const Kind found = identify(path_, resolved);
    if (found != Kind::kSerial && found != device_.usb_node) {
      throw wrong_device(path_,
                         fmt::format("{}, which is not how {} is connected",
                                     found == Kind::kHidraw ? "a HID device" : "an infrared tower", device_.in_words));
    }
    // libserialport knows a port by its entry in sysfs, which a pseudo-terminal lacks.
    if (found == Kind::kSerial && SerialTransport::knows(path_)) return std::make_unique<SerialTransport>(path_);
    return std::make_unique<FileTransport>(path_, found, device_);
  }

  [[nodiscard]] Transport& opened() const {
    if (!open_) throw link_lost(path_);
    return *open_;
  }

  std::string path_;
  const DeviceKind& device_;
  std::unique_ptr<Transport> open_;
};

}  // namespace

std::unique_ptr<Transport> make_port(std::string path, const DeviceKind& device) {
  return std::make_unique<Port>(std::move(path), device);
}

}  // namespace ttt::hal
