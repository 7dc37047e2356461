#pragma once

#include <string>

#include "base/descriptor.hpp"
#include "hal/device_kind.hpp"
#include "hal/link/transport.hpp"

namespace ttt::hal {

/// A device that libserialport cannot open: a pseudo-terminal, the USB tower or a hidraw node.
class FileTransport : public Transport {
 public:
  FileTransport(std::string path, Kind kind, const DeviceKind& device)
      : path_(std::move(path)), device_(device), node_(kind), kind_(kind) {}

  void open(const LineSettings& settings) override;
  [[nodiscard]] Kind kind() const override { return kind_; }
  void write(std::span<const std::uint8_t> bytes) override;
  [[nodiscard]] Bytes read(Milliseconds timeout) override;

 private:
  std::string path_;
  const DeviceKind& device_;
  Kind node_;
  Kind kind_;  // This differs from node_ where an emulator's terminal stands in for a USB device.
  Descriptor file_;
};

}  // namespace ttt::hal
