#include "sim/pseudo_terminal.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/inotify.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "base/error.hpp"
#include "hal/link/terminal_label.hpp"
#include "sim/error_codes.hpp"

namespace ttt::sim {
namespace {

void require(bool succeeded) {
  if (succeeded) return;
  throw fault(codes::kNoPseudoTerminal,
              fmt::format("Cannot make a pseudo-terminal: {}.", std::generic_category().message(errno)),
              "See that /dev/pts is mounted, or use `ttt turn --emulate`, which needs none.");
}

}  // namespace

PseudoTerminal::PseudoTerminal(hal::Transport::Kind kind)
    : master_(::posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)) {
  std::array<char, 64> name{};
  require(master_ && ::grantpt(master_.get()) == 0 && ::unlockpt(master_.get()) == 0 &&
          ::ptsname_r(master_.get(), name.data(), name.size()) == 0);
  path_ = name.data();

  // The terminal is made raw for clients that set nothing. Once this end has been opened and closed, the master reports
  // a hang-up.
  Descriptor client(::open(path_.c_str(), O_RDWR | O_NOCTTY | O_CLOEXEC));
  termios line = {};
  require(client && ::tcgetattr(client.get(), &line) == 0);
  ::cfmakeraw(&line);
  require(::tcsetattr(client.get(), TCSANOW, &line) == 0);
  hal::label_terminal(client.get(), kind);
  client.close();

  openings_ = Descriptor(::inotify_init1(IN_NONBLOCK | IN_CLOEXEC));
  if (openings_ && ::inotify_add_watch(openings_.get(), path_.c_str(), IN_OPEN | IN_CLOSE) < 0) openings_.close();
}

bool PseudoTerminal::hung_up() const {
  pollfd watched{master_.get(), 0, 0};
  return ::poll(&watched, 1, 0) > 0 && (watched.revents & POLLHUP) != 0;
}

void PseudoTerminal::discard_unread() {
  termios line = {};
  if (::tcgetattr(master_.get(), &line) == 0) ::tcsetattr(master_.get(), TCSAFLUSH, &line);
}

bool PseudoTerminal::client_arrived() {
  const bool had_client = has_client();
  bool arrived = false;
  if (hung_up()) {
    clients_ = 0;  // inotify merges like events, so the count is put right whenever it is known.
  } else if (!openings_) {
    clients_ = 1;
    arrived = !had_client;
  }
  // Events on a single file carry no name, so they are all of one size.
  for (inotify_event event = {}; openings_ && ::read(openings_.get(), &event, sizeof event) > 0;) {
    if ((event.mask & IN_OPEN) != 0 && clients_++ == 0) arrived = true;
    if ((event.mask & IN_CLOSE) != 0) clients_ = std::max(clients_ - 1, 0);
  }
  if (had_client && !has_client()) discard_unread();
  return arrived;
}

hal::Bytes PseudoTerminal::read() {
  std::array<std::uint8_t, 2048> block;
  const ssize_t count = ::read(master_.get(), block.data(), block.size());
  return {block.begin(), block.begin() + std::max<ssize_t>(count, 0)};
}

void PseudoTerminal::write(std::span<const std::uint8_t> bytes) {
  if (bytes.empty() || hung_up()) return;
  [[maybe_unused]] const ssize_t taken = ::write(master_.get(), bytes.data(), bytes.size());
}

}  // namespace ttt::sim
