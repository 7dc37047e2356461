#include "hal/link/port_list.hpp"

#include <fmt/core.h>
#include <libserialport.h>

#include <algorithm>
#include <filesystem>

#include "base/error.hpp"
#include "base/files.hpp"
#include "hal/device_kinds.hpp"

namespace ttt::hal {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> names_in(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
    names.push_back(entry.path().filename().string());
  }
  return names;
}

bool has_id(const fs::path& hidraw, UsbId id) {
  try {
    const std::string about = read_file((hidraw / "device/uevent").string(), "device", kMebibyte);
    return about.find(fmt::format(":{:08X}:{:08X}", id.vendor, id.product)) != std::string::npos;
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
    if (const DeviceKind* const kind = device_with(*info.usb)) info.device = kind->name;
  }
  for (const DeviceKind* kind : device_kinds()) {
    if (!kind->port_prefix.empty() && info.path.starts_with(kind->port_prefix)) info.device = kind->name;
  }
  return info;
}

/// Returns the paths under /dev of the nodes that the device has with this id.
std::vector<std::string> nodes_of(const DeviceKind& kind, UsbId id, const fs::path& classes) {
  std::vector<std::string> paths;
  if (kind.usb_node == Transport::Kind::kUsbTower) {
    for (const std::string& name : names_in(classes / "usbmisc")) {
      if (name.starts_with("legousbtower")) paths.push_back("/dev/usb/" + name);
    }
  } else if (kind.usb_node == Transport::Kind::kHidraw) {
    for (const std::string& name : names_in(classes / "hidraw")) {
      if (has_id(classes / "hidraw" / name, id)) paths.push_back("/dev/" + name);
    }
  }
  return paths;
}

}  // namespace

std::vector<PortInfo> list_usb_nodes(const std::string& sysfs) {
  std::vector<PortInfo> ports;
  for (const DeviceKind* kind : device_kinds()) {
    for (const UsbId id : kind->usb_ids) {
      for (const std::string& path : nodes_of(*kind, id, fs::path(sysfs) / "class")) {
        ports.push_back({path, std::string(kind->usb_description), id, std::string(kind->name)});
      }
    }
  }
  return ports;
}

std::vector<PortInfo> list_ports() {
  std::vector<PortInfo> ports = list_usb_nodes();
  sp_port** serial = nullptr;
  if (sp_list_ports(&serial) == SP_OK) {
    for (sp_port** port = serial; *port != nullptr; ++port) ports.push_back(describe(*port));
    sp_free_port_list(serial);
  }
  std::ranges::sort(ports, {}, &PortInfo::path);
  return ports;
}

}  // namespace ttt::hal
