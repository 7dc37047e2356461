#include <csignal>

#include "app/commands.hpp"

namespace ttt::app {
namespace {

void add_commands(Command& program) {
  add_play(program);
  add_turn(program);
  add_move(program);
  add_replay(program);
  add_keep(program);
  add_serve(program);
  add_stats(program);
  add_config(program);
  add_flash(program);
  add_emulate(program);
  add_setup(program);
  add_doctor(program);
  add_calibrate(program);
  add_read(program);
  add_soak(program);
  add_bench(program);
  add_markers(program);
  add_snap(program);
  add_score(program);
  add_strategy(program);
  add_audit(program);
  add_arena(program);
  add_train(program);
  add_table_commands(program);
}

}  // namespace
}  // namespace ttt::app

int main(int count, char** words) {
  std::signal(SIGXFSZ, SIG_IGN);  // Under a limit on file sizes a write then fails, and is reported like any other.
  return ttt::app::run_command_line({words + 1, words + count}, ttt::app::add_commands);
}
