#pragma once

#include <termios.h>

#include <optional>

namespace ttt::app::tables {

/// Standard input a key at a time, with no Enter and no waiting. The terminal is put back with the object.
class Keys {
 public:
  Keys();
  Keys(const Keys&) = delete;
  Keys& operator=(const Keys&) = delete;
  ~Keys();

  /// Waits a few milliseconds at most. The end of input reads as `q`.
  [[nodiscard]] std::optional<char> next() const;

 private:
  std::optional<termios> before_;
};

}  // namespace ttt::app::tables
