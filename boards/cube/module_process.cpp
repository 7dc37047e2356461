#include "boards/cube/module_process.hpp"

#include <fmt/core.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <sstream>
#include <system_error>

#include "base/text.hpp"
#include "boards/cube/error_codes.hpp"
#include "game/printable.hpp"
#include "game/script/lua_sandbox.hpp"
#include "game/script/supervisor.hpp"

namespace ttt::embedded {
extern const std::string_view kCubeRunner;
}

namespace ttt::boards::cube {
namespace {

Error cannot_start_module() {
  return fault(codes::kModuleCannotStart,
               fmt::format("Cannot start a process for a module: {}.", std::generic_category().message(errno)),
               "Close some programs and try again.");
}

/// Makes a pair of sockets, keeps one in `ours`, and returns the other.
Descriptor connect_pair(Descriptor& ours) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) throw cannot_start_module();
  ours = Descriptor(ends[0]);
  return Descriptor(ends[1]);
}

}  // namespace

ModuleProcess::ModuleProcess(const Script& script, std::size_t module, int level, Seed seed, const UdpSocket& socket) {
  const Descriptor control = connect_pair(control_);
  const Descriptor last_words = connect_pair(last_words_);
  const std::string argument = fmt::format("{} {} {}\n{}", module, level, seed % (1ULL << 53U), script.text);
  supervisor_ = game::start_supervisor({socket.descriptor(), last_words.get(), socket.descriptor(), control.get()},
                                       [&argument] { game::run_in_lua_sandbox(embedded::kCubeRunner, argument); });
  if (supervisor_ < 0) throw cannot_start_module();
}

ModuleProcess::~ModuleProcess() {
  dismiss();
  while (::waitpid(supervisor_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

void ModuleProcess::interrupt() {
  interrupted_ = true;
  ::send(control_.get(), "!", 1, MSG_NOSIGNAL);
}

void ModuleProcess::dismiss() { ::shutdown(control_.get(), SHUT_WR); }

ModuleFailure ModuleProcess::failure() {
  std::array<char, 1024> bytes{};
  ::recv(last_words_.get(), bytes.data(), bytes.size() - 1, MSG_DONTWAIT);
  std::istringstream words(bytes.data());
  std::string kind;
  int line = 0;
  std::string text;
  words >> kind >> line;
  std::getline(words, text);
  text = game::printable(trim(text), 400);

  if (kind == "syntax") return {codes::kModuleSyntax, line, "syntax error: " + text};
  if (kind == "error") return {codes::kModuleCrashed, line, text};
  if (kind == "memory") return {codes::kModuleMemory, line, "it used up its 64 MiB of memory"};
  if (!interrupted_) return {codes::kModuleCrashed, 0, "its process was ended from outside"};
  return {
      codes::kModuleTimeout, line,
      fmt::format("it was still busy after {} ms; do a little in each on_tick, and return", kModuleTimeLimit.count())};
}

}  // namespace ttt::boards::cube
