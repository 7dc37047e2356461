#pragma once

#include <sys/types.h>

#include <chrono>
#include <string>

#include "base/descriptor.hpp"
#include "base/error.hpp"
#include "base/random.hpp"
#include "boards/cube/script.hpp"
#include "boards/cube/udp.hpp"

namespace ttt::boards::cube {

/// A module may take this long to load its script, or to answer one packet.
constexpr std::chrono::milliseconds kModuleTimeLimit{250};

/// This says why a module has stopped.
struct ModuleFailure {
  ErrorCode code;
  /// This is the line of the script, or 0 if none is known.
  int line = 0;
  std::string cause;
};

/// This is one module's script, running in the strategies' Lua sandbox. The process ends with this object, or with the
/// program, even after kill -9.
class ModuleProcess {
 public:
  /// The process reads and writes its packets at `socket`. Throws `module_cannot_start`.
  ModuleProcess(const Script& script, std::size_t module, int level, Seed seed, const UdpSocket& socket);
  ModuleProcess(const ModuleProcess&) = delete;
  ModuleProcess& operator=(const ModuleProcess&) = delete;
  ~ModuleProcess();

  /// Returns the process below which a TimeMeter finds the script.
  [[nodiscard]] pid_t supervisor() const { return supervisor_; }
  /// Returns a descriptor that becomes readable when the process has ended.
  [[nodiscard]] int ending() const { return control_.get(); }

  /// Asks the script to say which line it is on, and to end.
  void interrupt();
  /// Begins to end the process, so that several can end at once.
  void dismiss();
  /// Reads the last words of a process that has ended, or that would not end when it was interrupted.
  [[nodiscard]] ModuleFailure failure();

 private:
  pid_t supervisor_ = 0;
  Descriptor control_;
  Descriptor last_words_;
  bool interrupted_ = false;
};

}  // namespace ttt::boards::cube
