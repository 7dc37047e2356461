#include "hal/link/terminal_label.hpp"

#include <sys/ioctl.h>

namespace ttt::hal {
namespace {

/// This width marks a label, because no real window is this many pixels wide and has no rows.
constexpr unsigned short kMark = 0x7474;

}  // namespace

void label_terminal(int terminal, Transport::Kind kind) {
  const winsize label{.ws_xpixel = kMark, .ws_ypixel = static_cast<unsigned short>(kind)};
  ::ioctl(terminal, TIOCSWINSZ, &label);
}

Transport::Kind labelled_kind(int terminal) {
  winsize label = {};
  const bool labelled = ::ioctl(terminal, TIOCGWINSZ, &label) == 0 && label.ws_row == 0 && label.ws_xpixel == kMark;
  return labelled ? static_cast<Transport::Kind>(label.ws_ypixel) : Transport::Kind::kSerial;
}

}  // namespace ttt::hal
