#pragma once

#include <array>
#include <optional>
#include <vector>

#include "base/random.hpp"
#include "sim/ratchet.hpp"
#include "sim/spec.hpp"

namespace ttt::sim {

/// What is on a motor's terminals.
struct Drive {
  /// The share of the battery's voltage, from -1 to 1.
  double power = 0;
  /// Whether the terminals are open rather than shorted while there is no power.
  bool floating = false;
  /// The share of its stall torque that the motor loses in its own gearbox. Its speed at full power stays the same.
  double friction = 0;

  bool operator==(const Drive&) const = default;
};

/// One axis: a motor, its belt, the carriage on its rail, and the switch that the pegs press.
class Carriage {
 public:
  Carriage(const AxisSpec& spec, double position_mm, Seed seed);

  void set_drive(const Drive& drive) { motor_ = motor_under(drive); }
  /// Lets one millisecond pass. `supply` is the battery's voltage as a share of a fresh one's.
  void tick(double supply);

  [[nodiscard]] double position_mm() const { return position_mm_; }
  /// Returns the carriage's own speed, which is 0 while the belt slips.
  [[nodiscard]] double speed_mm_per_s() const { return moved_mm_ * 1000; }
  [[nodiscard]] bool moving() const { return moved_mm_ != 0; }
  /// Returns the belt's speed, which is the motor's whether or not the carriage follows it.
  [[nodiscard]] double belt_mm_per_s() const { return belt_mm_per_s_; }
  /// Returns how far the motor has turned in its own forward direction, whether or not the carriage followed.
  [[nodiscard]] double shaft_degrees() const { return (spec_.reversed ? -1 : 1) * wound_mm_ * spec_.degrees_per_mm; }
  /// Returns the motor's current as a share of its stall current.
  [[nodiscard]] double load() const { return load_; }
  /// Returns whether the switch's contact is closed at this instant. It bounces.
  [[nodiscard]] bool contact() const { return stuck_.value_or(contact_); }
  [[nodiscard]] const std::vector<double>& peg_centres_mm() const { return pegs_mm_; }
  /// Returns whether the carriage has gone over an open end of its rail. It then lies there with its switch released.
  [[nodiscard]] bool fallen() const { return fallen_; }

  /// Returns null unless the motor works a ratchet.
  [[nodiscard]] Ratchet* ratchet() { return ratchet_ ? &*ratchet_ : nullptr; }
  /// Sets the share of the motor's motion that the belt passes on: 1 when sound, 0 when jammed or off.
  void set_traction(double traction) { traction_ = traction; }
  /// Makes the switch stuck pressed (true), stuck open or unplugged (false), or sound (nothing).
  void set_stuck(std::optional<bool> level) { stuck_ = level; }
  /// Makes the next peg that the carriage reaches fail to press the switch.
  void miss_next_peg() { misses_next_ = true; }
  /// Makes the contact read the wrong way for a while, which looks like one more peg or gap.
  void glitch(int length_ms) { glitch_ms_ = length_ms; }
  /// Moves the carriage this far as a hand would, at a hand's pace.
  void push(double distance_mm) { push_mm_ = distance_mm; }
  [[nodiscard]] bool being_pushed() const { return push_mm_ != 0; }
  /// Sets the carriage down on its rail, at rest, even if it had fallen off.
  void place(double position_mm);
  /// Undoes every fault of this axis. A fallen carriage stays off.
  void mend();

 private:
  /// A matrix, column by column, that gives the belt's travel in one millisecond and its speed after that, from its
  /// speed and the target speed now.
  using Transition = std::array<double, 4>;
  [[nodiscard]] static Transition transition(double time_constant_ms);

  struct Haul {
    /// An end stop kept the carriage from going this much further.
    double blocked_mm;
    /// The belt had nothing to pull.
    bool running_free;
  };

  /// These figures follow from what is on the motor's terminals, which seldom changes.
  struct Motor {
    Drive drive;
    bool powered;
    Transition transition;
    /// With a fresh battery and no friction, the belt would reach this speed.
    double target_mm_per_s;
    /// Friction takes this off the target speed.
    double drag_mm_per_s;
    double load_per_mm_per_s;
  };

  [[nodiscard]] Motor motor_under(const Drive& drive) const;
  void move(double supply);
  void step(double supply);
  /// Moves the carriage by what the belt and a hand do to it in one millisecond.
  Haul haul(double belt_mm);
  /// Does the same, and returns true, if the belt is taut and nothing else acts on the carriage.
  [[nodiscard]] bool haul_freely(double belt_mm);
  /// Returns how much of the motor's travel reaches the carriage.
  [[nodiscard]] double take_up_slack(double wound_mm, double by_hand_mm);
  void work_switch();
  void work_lever();
  [[nodiscard]] bool over_peg();

  AxisSpec spec_;
  Random random_;
  std::optional<Ratchet> ratchet_;
  Transition driven_;
  Transition braked_;
  Transition floating_;
  Motor motor_;
  std::vector<double> pegs_mm_;
  std::size_t next_peg_ = 0;
  /// No edge of a peg lies between these two places, so the switch need not be worked out while the carriage does.
  double clear_from_mm_ = 0;
  double clear_to_mm_ = 0;
  double position_mm_ = 0;
  double slack_mm_ = 0;  // How far the motor can turn towards home before the carriage follows.
  bool fallen_ = false;
  double belt_mm_per_s_ = 0;
  double wound_mm_ = 0;  // How far the belt has run at the motor.
  double moved_mm_ = 0;
  double load_ = 0;
  bool on_peg_ = false;
  bool lever_down_ = false;
  bool contact_ = false;
  int bounce_left_ms_ = 0;

  double traction_ = 1;
  std::optional<bool> stuck_;
  bool misses_next_ = false;
  int glitch_ms_ = 0;
  double push_mm_ = 0;
};

}  // namespace ttt::sim
