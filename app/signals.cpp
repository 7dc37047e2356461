#include "app/signals.hpp"

#include <csignal>

namespace ttt::app {
namespace {

StopFlag flag;

void on_signal(int /*number*/) { flag.raise(); }

}  // namespace

StopFlag& stop_on_signals() {
  struct sigaction action = {};
  action.sa_handler = on_signal;
  action.sa_flags = static_cast<int>(SA_RESETHAND);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction before = {};
    sigaction(number, nullptr, &before);
    if (number != SIGHUP || before.sa_handler != SIG_IGN) sigaction(number, &action, nullptr);  // Respects nohup.
  }
  return flag;
}

}  // namespace ttt::app
