#include "hal/link/port_list.hpp"

#include <fmt/core.h>
#include <libserialport.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "base/error.hpp"
#include "base/files.hpp"

namespace ttt::hal {
namespace {

namespace fs = std::filesystem;

/// The last id is the CH340 of most clones, which other things use too.
constexpr std::array<UsbId, 6> kUnoIds{
    {{0x2341, 0x0043}, {0x2341, 0x0001}, {0x2341, 0x0243}, {0x2341, 0x006A}, {0x2A03, 0x0043}, {0x1A86, 0x7523}}};

std::vector<std::string> names_in(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
    names.push_back(entry.path().filename().string());
  }
  return names;
}

bool is_ev3(const fs::path& hidraw) {
  try {
    const std::string about = read_file((hidraw / "device/uevent").string(), "device", kMebibyte);
    return about.find(fmt::format(":{:08X}:{:08X}", kEv3Id.vendor, kEv3Id.product)) != std::string::npos;
  } catch (const Error&) {
    return false;  // It was unplugged just now.
  }
}

PortInfo describe(const sp_port* port) {
  const char* const description = sp_get_port_description(port);
  PortInfo info{sp_get_port_name(port), description != nullptr ? description : ""};
  int vendor = 0;
  int product = 0;
  if (sp_get_port_usb_vid_pid(port, &vendor, &product) == SP_OK) {
    info.usb = {static_cast<std::uint16_t>(vendor), static_cast<std::uint16_t>(product)};
    info.device = device_with(*info.usb);
  }
  if (info.path.starts_with("/dev/rfcomm")) info.device = "ev3";
  return info;
}

}  // namespace

std::string UsbId::text() const { return fmt::format("{:04x}:{:04x}", vendor, product); }

std::string device_with(UsbId id) {
  if (id == kUsbTowerId) return "rcx";
  if (id == kEv3Id) return "ev3";
  return std::ranges::find(kUnoIds, id) != kUnoIds.end() ? "uno" : "";
}

std::vector<PortInfo> list_lego_usb_ports(const std::string& sysfs) {
  const fs::path classes = fs::path(sysfs) / "class";
  std::vector<PortInfo> ports;
  for (const std::string& name : names_in(classes / "usbmisc")) {
    if (name.starts_with("legousbtower")) ports.push_back({"/dev/usb/" + name, "LEGO USB tower", kUsbTowerId, "rcx"});
  }
  for (const std::string& name : names_in(classes / "hidraw")) {
    if (is_ev3(classes / "hidraw" / name)) ports.push_back({"/dev/" + name, "LEGO EV3", kEv3Id, "ev3"});
  }
  return ports;
}

std::vector<PortInfo> list_ports() {
  std::vector<PortInfo> ports = list_lego_usb_ports();
  sp_port** serial = nullptr;
  if (sp_list_ports(&serial) == SP_OK) {
    for (sp_port** port = serial; *port != nullptr; ++port) ports.push_back(describe(*port));
    sp_free_port_list(serial);
  }
  std::ranges::sort(ports, {}, &PortInfo::path);
  return ports;
}

}  // namespace ttt::hal
