#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "base/error.hpp"
#include "hal/clock.hpp"
#include "hal/device.hpp"
#include "motion/pegs/machine.hpp"
#include "motion/pegs/rolling/leg_plan.hpp"
#include "motion/pegs/rolling/peg_watch.hpp"

namespace ttt::motion::pegs {

/// Drives the head and its pliers for one turn. Actions are queued, and run() carries them out in as few legs as is
/// safe:
///
///     trolley.go(platform).close().go(cell).open().look_at(cell).run();
///
/// A leg that has moved ends before the pliers work, so that the count is checked first. After any doubt the trolley
/// homes again and repeats the leg; if the doubt stays, it throws a fault and has no position.
class Trolley {
 public:
  Trolley(hal::Device& device, hal::Clock& clock, const Machine& machine, Procedure procedure);

  /// Connects to the device. Call it once, first.
  hal::DeviceStatus connect();

  Trolley& go(Station target);
  /// Goes by way of the end stops, where the count proves that the head was where it was thought to be.
  Trolley& go_by_end_stops(Station target);
  /// Reads the light with the sensor over `place`. The lamp would drop a held piece, so the pliers are emptied first.
  Trolley& look_at(Station place);
  Trolley& stop_and_look_at(Station place);
  /// These work the pliers at destination().
  Trolley& open();
  Trolley& close();
  /// Opens the pliers over the platform, unless they are known to be open: a turn may begin with a piece still held.
  Trolley& empty_pliers();

  /// Returns the readings, in the order asked for.
  std::vector<hal::LightReading> run();

  /// Returns whether the program's last turn left the pliers open, and they have not been closed since. A hand may
  /// still have put a piece into them.
  [[nodiscard]] bool pliers_left_open() const { return pliers_left_open_; }
  /// Returns whether an axis has run so slowly that the battery may be too weak for a stroke.
  [[nodiscard]] bool sluggish() const { return watches_[hal::kX].sluggish() || watches_[hal::kY].sluggish(); }
  void forget_place() { position_.reset(); }
  /// There is no position until the head has homed, nor after a fault.
  [[nodiscard]] std::optional<Station> position() const { return position_; }
  /// Returns whether an axis rests just off its peg, where the switch cannot say by how much.
  [[nodiscard]] bool slid(hal::Motor axis) const { return slid_[axis] != 0; }
  /// Returns how often the trolley has lost its place and homed again.
  [[nodiscard]] int recoveries() const { return recoveries_; }
  /// Returns where the grip point will be once the queued actions are done. Before the first action it is neutral.
  [[nodiscard]] Station destination() const { return destination_; }
  [[nodiscard]] const Machine& machine() const { return machine_; }
  [[nodiscard]] bool looks_on_the_move() const { return status_.looks_on_the_move; }
  [[nodiscard]] Procedure procedure() const { return procedure_; }

 private:
  Trolley& queue(Action::Kind kind, Station at);
  [[nodiscard]] std::size_t actions_in_first_leg(std::span<const Action> actions) const;
  void run_with_recovery(std::span<const Action> actions, std::vector<hal::LightReading>& looks);
  /// Returns a time without an edge that no moving axis needs, unless it misses a peg.
  [[nodiscard]] int one_gap_ms() const;
  /// Homes with a short wait at the end stops. That gives a position only if the count fits a head that was parked.
  [[nodiscard]] std::optional<Error> confirm_parked(Station target);
  [[nodiscard]] std::optional<Error> attempt(std::span<const Action> actions, std::vector<hal::LightReading>& looks);
  [[nodiscard]] std::optional<Error> drive(const LegPlan& plan, std::vector<hal::LightReading>& looks);
  [[nodiscard]] std::optional<std::string> miscount(const LegPlan& plan, hal::Motor axis, const hal::AxisReport& report,
                                                    bool was_homed);

  hal::Device& device_;
  hal::Clock& clock_;
  Machine machine_;
  Procedure procedure_;
  hal::DeviceStatus status_;
  std::array<PegWatch, hal::kAxisCount> watches_;
  std::vector<Action> actions_;
  Station destination_;
  /// Whether the pliers are sure to be open once the queued actions are done.
  bool pliers_open_ = false;
  bool pliers_left_open_ = false;
  std::optional<Station> position_;
  int recoveries_ = 0;
  std::array<std::int8_t, hal::kAxisCount> slid_{};
  std::array<int, hal::kAxisCount> homing_edges_{};
  std::array<bool, hal::kAxisCount> met_pegs_{};
};

}  // namespace ttt::motion::pegs
