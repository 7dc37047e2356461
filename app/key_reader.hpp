#pragma once

#include <termios.h>

#include <optional>

namespace ttt::app {

/// Reads standard input a key at a time, with no Enter. The destructor restores the terminal's mode.
class KeyReader {
 public:
  KeyReader();
  KeyReader(const KeyReader&) = delete;
  KeyReader& operator=(const KeyReader&) = delete;
  ~KeyReader();

  /// Returns the next key, waiting a few milliseconds at most. The end of input reads as `q`.
  [[nodiscard]] std::optional<char> next() const;

 private:
  std::optional<termios> before_;
};

}  // namespace ttt::app
