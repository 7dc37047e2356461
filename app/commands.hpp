#pragma once

#include "app/cli.hpp"

/// Each function adds one command, and lives in the file of that name under app/commands/.
namespace ttt::app {

void add_play(Command& program);
void add_turn(Command& program);
void add_move(Command& program);
void add_replay(Command& program);
void add_keep(Command& program);
void add_serve(Command& program);
void add_stats(Command& program);
void add_config(Command& program);
void add_flash(Command& program);
void add_emulate(Command& program);
void add_setup(Command& program);
void add_doctor(Command& program);
void add_calibrate(Command& program);
void add_read(Command& program);
void add_soak(Command& program);
void add_bench(Command& program);
void add_markers(Command& program);
void add_snap(Command& program);
void add_score(Command& program);
void add_strategy(Command& program);
void add_audit(Command& program);
void add_arena(Command& program);
void add_train(Command& program);

void add_tiles(Command& program);
void add_ovid(Command& program);
void add_mole(Command& program);
void add_cube(Command& program);

/// Adds the commands that belong to one kind of table each.
inline void add_table_commands(Command& program) {
  add_tiles(program);
  add_ovid(program);
  add_mole(program);
  add_cube(program);
}

}  // namespace ttt::app
