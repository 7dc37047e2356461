#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/json_object.hpp"
#include "boards/cube/display.hpp"
#include "boards/cube/protocol.hpp"
#include "boards/cube/udp.hpp"

namespace ttt::boards::cube {

/// Module n has the port `first_module` + n. A 0 stands for whatever ports are free.
struct Ports {
  int emulator = 0;
  int first_module = 0;
};

/// The emulator keeps the modules' places and their displays, and speaks the development kit's protocol to them.
class Emulator {
 public:
  /// The program's own modules add packets and pictures to those of the kit, through this interface.
  class Extension {
   public:
    virtual ~Extension() = default;
    /// Returns false if the packet is not one of the extension's.
    [[nodiscard]] virtual bool take_packet(std::size_t module, std::string_view bytes) = 0;
    /// Returns null if the module has made no picture of that number.
    [[nodiscard]] virtual SharedPicture picture(std::size_t module, int number) const = 0;
  };

  /// With `own_modules`, it takes the modules' ports too, and keeps them from game to game. Throws `port_taken`.
  Emulator(Ports ports, bool own_modules, NumberedPictures pictures);

  [[nodiscard]] const UdpSocket& socket() const { return socket_; }
  [[nodiscard]] const std::array<int, kModules>& module_ports() const { return module_ports_; }
  /// Returns the socket that one of the program's own modules is to use.
  [[nodiscard]] const UdpSocket& module_socket(std::size_t module) const { return module_sockets_.at(module); }

  /// Goes back to the start, with dark displays, and forgets the packets that are on their way.
  void reset();
  void rearrange(const Arrangement& arrangement) { arrangement_ = arrangement; }

  void send(std::size_t module, std::string_view packet) const { socket_.send(module_ports_.at(module), packet); }
  /// Draws or drops the packets that have arrived. `extension` is null if the modules are external.
  void receive(Extension* extension);

  [[nodiscard]] const Arrangement& arrangement() const { return arrangement_; }
  [[nodiscard]] const Displays& displays() const { return displays_; }
  /// Returns each picture that has been drawn since the last reset(), by its id.
  [[nodiscard]] const PicturesById& pictures_drawn() const { return pictures_drawn_; }
  [[nodiscard]] std::uint64_t packets_drawn() const { return packets_drawn_; }
  /// Returns whether a packet of any kind has come from the port of that module.
  [[nodiscard]] bool heard(std::size_t module) const { return heard_.at(module); }
  /// Returns how many packets were dropped for each reason, in the order of kDropNames.
  [[nodiscard]] const std::array<std::uint64_t, kDropNames.size()>& dropped() const { return dropped_; }
  [[nodiscard]] JsonObject dropped_json() const;

 private:
  [[nodiscard]] std::optional<Drop> obey(const UdpSocket::Datagram& datagram, Extension* extension);
  [[nodiscard]] std::optional<Drop> draw(std::size_t module, const BitmapPacket& packet, const Extension* extension);

  UdpSocket socket_;
  std::vector<UdpSocket> module_sockets_;
  std::array<int, kModules> module_ports_{};
  NumberedPictures pictures_;
  Arrangement arrangement_;
  Displays displays_;
  PicturesById pictures_drawn_;
  std::array<bool, kModules> heard_{};
  std::uint64_t packets_drawn_ = 0;
  std::array<std::uint64_t, kDropNames.size()> dropped_{};
};

}  // namespace ttt::boards::cube
