#pragma once

#include <optional>

#include "base/stop.hpp"
#include "hal/rcx/link.hpp"
#include "hal/rcx/tasks.hpp"

namespace ttt::hal::rcx {

/// Downloads one task into the selected program. Returns false if `stop` may have cut it short.
bool download_task(Link& link, std::uint8_t task, ByteView code, const StopFlag& stop);

/// Keeps the program on the brick. A whole download takes half a minute, so a program that is there is recognised, even
/// one from another process, and of another tuning only the tasks that differ are sent.
class Installer {
 public:
  Installer(Link& link, Clock& clock, const StopFlag& stop) : link_(link), clock_(clock), stop_(stop) {}

  /// Sees to it that the brick has the program, with any tuning or with this one. No task may be running, and
  /// kProgramSlot must be selected. They return false if a stop was asked for before that was done.
  bool provide();
  bool provide(const Tuning& tuning);

  /// Anything may have happened to the brick, so it is to be asked again.
  void doubt() { signature_.reset(); }
  /// How often the greeting has run. It overwrites variables.
  [[nodiscard]] int greetings() const { return greetings_; }
  /// How long a beat lasts on this brick.
  [[nodiscard]] double beat_ms() const { return beat_ms_; }

 private:
  void greet();
  bool install(Program program);

  Link& link_;
  Clock& clock_;
  const StopFlag& stop_;
  Program program_ = make_program({});  // The last one wanted.
  std::optional<int> signature_;        // Of the program on the brick, if it is ours.
  int greetings_ = 0;
  double beat_ms_ = 0;
};

}  // namespace ttt::hal::rcx
