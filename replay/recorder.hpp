#pragma once

#include "controller/turn.hpp"
#include "hal/record/log_writer.hpp"

namespace ttt::replay {

struct Photograph;

/// Plays a turn as play_turn() does, and writes it to a log as it goes. `photograph` is the one that
/// `request.photographed` was read from, if any.
///
/// Whatever in a TurnRequest can change the course of a turn must be written by start_fields() in recorder.cpp and
/// put back by run_controller() in replay.cpp, and judge.cpp must allow for it.
[[nodiscard]] controller::TurnResult play_recorded(const controller::Hardware& hardware,
                                                   const controller::TurnRequest& request,
                                                   const hal::record::LogLocation& place,
                                                   const Photograph* photograph = nullptr);

}  // namespace ttt::replay
