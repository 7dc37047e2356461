#include "app/key_reader.hpp"

#include <poll.h>
#include <unistd.h>

namespace ttt::app {

KeyReader::KeyReader() {
  termios mode{};
  if (::tcgetattr(STDIN_FILENO, &mode) != 0) return;
  before_ = mode;
  mode.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
  mode.c_cc[VMIN] = 1;
  mode.c_cc[VTIME] = 0;
  ::tcsetattr(STDIN_FILENO, TCSANOW, &mode);
}

KeyReader::~KeyReader() {
  if (before_) ::tcsetattr(STDIN_FILENO, TCSAFLUSH, &*before_);
}

std::optional<char> KeyReader::next() const {
  constexpr int kWaitMs = 5;
  pollfd input{STDIN_FILENO, POLLIN, 0};
  if (::poll(&input, 1, kWaitMs) <= 0) return std::nullopt;
  char key = 0;
  const bool ended = ::read(STDIN_FILENO, &key, 1) != 1 || (before_ && static_cast<cc_t>(key) == before_->c_cc[VEOF]);
  return ended ? 'q' : key;
}

}  // namespace ttt::app
