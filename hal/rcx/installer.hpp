#pragma once

#include <optional>

#include "base/stop.hpp"
#include "hal/rcx/link.hpp"
#include "hal/rcx/tasks.hpp"

namespace ttt::hal::rcx {

/// Downloads one task into the selected program, in blocks as nqc does. Returns false if `stop` may have cut it short.
bool download_task(Link& link, std::uint8_t task, ByteView code, const StopFlag& stop);

/// Keeps the program for legs, or that for moves, on the brick. A whole download takes half a minute, so a program that
/// is already there is recognised, even one from another process. If its tuning differs, only the tasks that differ are
/// sent.
class Installer {
 public:
  Installer(Link& link, Clock& clock, const StopFlag& stop) : link_(link), clock_(clock), stop_(stop) {}

  /// These make sure that the brick has a program, any of ours or this one. No task may be running, and
  /// kProgramSlot must be selected. They return false if a stop was asked for before that was done.
  bool ensure_installed();
  bool ensure_installed(const Program& wanted);

  /// Makes the next call ask the brick again which program it has, because anything may have happened to it.
  void forget_program() { signature_.reset(); }
  /// Counts the runs of the identify task, which overwrites variables.
  [[nodiscard]] int identify_runs() const { return identify_runs_; }
  /// Returns how long a loop of two instructions takes on this brick.
  [[nodiscard]] double loop_ms() const { return loop_ms_; }

 private:
  void identify();
  bool install(Program program);

  Link& link_;
  Clock& clock_;
  const StopFlag& stop_;
  Program program_ = make_program({});  // This is the program that was last asked for.
  int version_ = 0;                     // It belongs to signature_.
  std::optional<int> signature_;        // It is set if the program on the brick is ours.
  int identify_runs_ = 0;
  double loop_ms_ = 0;
};

}  // namespace ttt::hal::rcx
