#include "boards/cube/emulator.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/error_codes.hpp"

namespace ttt::boards::cube {
namespace {

/// A flood of packets must not keep the emulator from its ticks.
constexpr int kMostPacketsAtOnce = 2000;

int emulator_port(Ports ports, bool own_modules) {
  const int last = ports.first_module + static_cast<int>(kModules) - 1;
  if (ports.first_module == 0 && !own_modules) {
    throw bad_input(codes::kBadCall,
                    "External modules are told apart by their ports, so those cannot be left to chance.",
                    "Give the port of module 0 with --module-port, or with cube.module_port in the config.");
  }
  if (ports.first_module != 0 && ports.emulator >= ports.first_module && ports.emulator <= last) {
    throw bad_input(codes::kBadCall,
                    fmt::format("The emulator's port {} is among the modules' ports, {} to {}.", ports.emulator,
                                ports.first_module, last),
                    "Choose ports that do not overlap.");
  }
  return ports.emulator;
}

}  // namespace

Emulator::Emulator(Ports ports, bool own_modules, NumberedPictures pictures)
    : socket_(emulator_port(ports, own_modules), "the emulator"), pictures_(std::move(pictures)) {
  module_sockets_.reserve(kModules);
  for (std::size_t module = 0; module < kModules; ++module) {
    int& port = module_ports_.at(module);
    port = ports.first_module == 0 ? 0 : ports.first_module + static_cast<int>(module);
    if (!own_modules) continue;
    UdpSocket& socket = module_sockets_.emplace_back(port, fmt::format("module {}", module));
    socket.connect_to(socket_.port());
    port = socket.port();
  }
}

void Emulator::reset() {
  for (UdpSocket& socket : module_sockets_) {
    while (socket.receive()) {
    }
  }
  for (int count = 0; !module_sockets_.empty() && count < kMostPacketsAtOnce && socket_.receive(); ++count) {
  }
  arrangement_ = {};
  displays_ = {};
  pictures_drawn_.clear();
}

void Emulator::receive(Extension* extension) {
  for (int count = 0; count < kMostPacketsAtOnce; ++count) {
    const std::optional<UdpSocket::Datagram> datagram = socket_.receive();
    if (!datagram) return;
    if (const std::optional<Drop> drop = obey(*datagram, extension)) ++dropped_.at(static_cast<std::size_t>(*drop));
  }
}

JsonObject Emulator::dropped_json() const {
  JsonObject counts;
  for (std::size_t at = 0; at < kDropNames.size(); ++at) counts.set(kDropNames.at(at), dropped_.at(at));
  return counts;
}

std::optional<Drop> Emulator::obey(const UdpSocket::Datagram& datagram, Extension* extension) {
  const auto module = static_cast<std::size_t>(std::ranges::find(module_ports_, datagram.port) - module_ports_.begin());
  if (module == kModules) return Drop::kStranger;
  heard_.at(module) = true;
  if (extension != nullptr && extension->take_packet(module, datagram.bytes)) return std::nullopt;

  const auto packet = read_packet(datagram.bytes);
  if (const auto* const drop = std::get_if<Drop>(&packet)) return *drop;
  if (const auto* const bitmap = std::get_if<BitmapPacket>(&packet)) return draw(module, *bitmap, extension);
  if (const auto* const fill = std::get_if<FillPacket>(&packet)) {
    displays_.at((module * kFaces) + fill->face).fill({fill->colour[0], fill->colour[1], fill->colour[2], UINT8_MAX});
    ++packets_drawn_;
  }
  return std::nullopt;
}

std::optional<Drop> Emulator::draw(std::size_t module, const BitmapPacket& packet, const Extension* extension) {
  SharedPicture picture = extension != nullptr ? extension->picture(module, packet.picture) : nullptr;
  if (!picture && pictures_.contains(packet.picture)) picture = pictures_.at(packet.picture);
  if (!picture) return Drop::kPicture;
  pictures_drawn_.try_emplace(picture->id(), picture);
  // The kit's x and y have no sign. The program's own modules may also begin a picture above or left of the display.
  const auto position = [&](std::uint16_t value) -> int {
    return extension != nullptr ? static_cast<std::int16_t>(value) : value;
  };
  displays_.at((module * kFaces) + packet.face).draw({std::move(picture), position(packet.x), position(packet.y)});
  ++packets_drawn_;
  return std::nullopt;
}

}  // namespace ttt::boards::cube
