#include "hal/link/device_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <grp.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "base/error_codes.hpp"
#include "hal/error_codes.hpp"

namespace ttt::hal {
namespace {

Error denied(const std::string& path) {
  struct stat about = {};
  const bool shared = ::stat(path.c_str(), &about) == 0 && about.st_gid != 0 && (about.st_mode & S_IRGRP) != 0;
  const group* const owners = shared ? ::getgrgid(about.st_gid) : nullptr;
  return fault(codes::kPortDenied, fmt::format("You have no permission to use the port {}.", path),
               fmt::format("Join its group with `sudo usermod -aG {} $USER` and log in again. For LEGO's own USB "
                           "devices, also install the udev rules in 70-ttt.rules and plug them in again.",
                           owners != nullptr ? owners->gr_name : "dialout"));
}

}  // namespace

Descriptor open_exclusively(const std::string& path) {
  Descriptor file(::open(path.c_str(), O_RDWR | O_NONBLOCK | O_NOCTTY | O_CLOEXEC));
  if (!file) throw cannot_open(path, errno);
  // The kernel lets root into a terminal that another program has made exclusive.
  int exclusive = 0;
  if (::isatty(file.get()) != 0 && ::ioctl(file.get(), TIOCGEXCL, &exclusive) == 0 && exclusive != 0) {
    throw cannot_open(path, EBUSY);
  }
  lock(file.get(), path);
  return file;
}

void lock(int descriptor, const std::string& path) {
  if (::flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) throw cannot_open(path, EBUSY);
}

bool await(int descriptor, short events, Milliseconds timeout, const std::string& path) {
  if (descriptor < 0) throw link_lost(path);
  RealClock clock;
  pollfd watched{descriptor, events, 0};
  int ready = 0;
  do {
    ready = ::poll(&watched, 1, static_cast<int>(std::max(timeout - clock.now(), Milliseconds(0)).count()));
  } while (ready < 0 && errno == EINTR);
  if (ready == 0) return false;
  if (ready < 0 || watched.revents != events) throw link_lost(path);
  return true;
}

Error cannot_open(const std::string& path, int number) {
  switch (number) {
    case ENOENT:
    case ENOTDIR:
    case ENODEV:
    case ENXIO:
      return fault(codes::kPortMissing, fmt::format("There is no port {}.", path),
                   "Plug the device in and switch it on; `ttt doctor` lists the ports.");
    case EBUSY:
      return fault(codes::kPortBusy, fmt::format("The port {} is in use by another program.", path),
                   fmt::format("Close the other ttt, serial monitor or modem manager; `fuser -v {}` names it.", path));
    case EACCES:
    case EPERM:
      return denied(path);
    default:
      return fault(codes::kPortFailed,
                   fmt::format("Cannot use the port {}: {}.", path, std::generic_category().message(number)),
                   "Plug the device in again. Over Bluetooth, see that it is on, paired and in range.");
  }
}

Error wrong_device(const std::string& path, std::string_view what) {
  return fault(codes::kWrongDevice, fmt::format("{} is {}; nothing was sent to it.", path, what),
               "Give the robot's port, such as /dev/ttyACM0; `ttt doctor` lists the ports.");
}

Error link_lost(const std::string& path) {
  return fault(codes::kLinkLost, fmt::format("The port {} has gone.", path),
               "Plug the device in again, then try again.");
}

}  // namespace ttt::hal
