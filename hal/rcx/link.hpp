#pragma once

#include <optional>

#include "base/error.hpp"
#include "hal/rcx/protocol.hpp"

namespace ttt::hal::rcx {

/// Carries requests and replies through a serial or USB infrared tower. Each request is carried out at most once,
/// however often it has to be sent.
class Link {
 public:
  Link(Transport& transport, Clock& clock) : transport_(transport), clock_(clock) {}

  /// Sends a request, and returns the `data_size` bytes of its reply. It opens the port first if need be. Throws a
  /// fault that says what came instead, after which the next request starts afresh.
  Bytes ask(Bytes request, std::size_t data_size = 0);
  /// Does the same for a request that the caller can do without: it returns nothing after a few tries.
  [[nodiscard]] std::optional<Bytes> try_to_ask(Bytes request, std::size_t data_size);

  [[nodiscard]] int get(Source source, std::uint8_t index);
  [[nodiscard]] int get(Variable variable) { return get(kVariable, static_cast<std::uint8_t>(variable)); }
  void set(Variable variable, int value);

  /// Stops every task and brakes every motor.
  void halt();

  /// Returns false until the first reply, and after a request has failed.
  [[nodiscard]] bool synchronised() const { return synchronised_; }

 private:
  /// Opens the port, unless the last request was answered.
  void synchronise();
  /// Returns nothing if it `may_give_up`, where it would otherwise try for longer and then throw.
  std::optional<Bytes> exchange(Bytes request, std::size_t data_size, bool may_give_up);
  [[nodiscard]] Error no_reply_fault(ByteView received, ByteView sent) const;

  Transport& transport_;
  Clock& clock_;
  bool synchronised_ = false;
  bool ever_answered_ = false;
  std::uint8_t last_opcode_ = 0;
};

}  // namespace ttt::hal::rcx
