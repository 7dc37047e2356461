#pragma once

#include <memory>
#include <string>

#include "hal/link/transport.hpp"

struct sp_port;

namespace ttt::hal {

/// A serial port, through libserialport. The path may be a link, such as those in /dev/serial/by-id.
class SerialTransport : public Transport {
 public:
  explicit SerialTransport(std::string path) : path_(std::move(path)) {}
  ~SerialTransport() override { close(); }

  /// Returns whether the library takes `path` for a serial port. It is not opened.
  [[nodiscard]] static bool knows(const std::string& path);

  void open(const LineSettings& settings) override;
  [[nodiscard]] Kind kind() const override { return Kind::kSerial; }
  void write(std::span<const std::uint8_t> bytes) override;
  [[nodiscard]] Bytes read(Milliseconds timeout) override;

 private:
  using Handle = std::unique_ptr<sp_port, void (*)(sp_port*)>;
  [[nodiscard]] static Handle find(const std::string& path);

  void configure(const LineSettings& settings);
  void close();

  std::string path_;
  Handle port_{nullptr, nullptr};
  int descriptor_ = -1;  // The library owns this descriptor, which is valid while the port is open.
};

}  // namespace ttt::hal
