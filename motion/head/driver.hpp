#pragma once

#include <optional>
#include <string_view>

#include "hal/core/leg.hpp"
#include "motion/geometry.hpp"

namespace ttt::motion::head {

struct Machine;

/// Drives the head and its pliers to points, for one turn. It homes before its first move, and again after
/// forget_place(). Every call returns with the motors stopped, and a target out of reach is taken as the nearest point
/// within it.
class Driver {
 public:
  virtual ~Driver() = default;

  virtual void go(Point target) = 0;
  /// Goes there with as much proof of the place as the drives can give, since a piece will be released there.
  virtual void go_surely(Point target) { go(target); }
  /// Goes there by a way that proves where the head was, if Machine::feels_its_place(). Otherwise it may stay.
  virtual void go_by_check(Point target) { go(target); }
  /// Reads the light with the grip point at `target`. A lamp on the pliers would drop a piece that is held.
  [[nodiscard]] virtual hal::LightReading look_from(Point target) = 0;
  /// Works the pliers at destination().
  virtual void stroke(bool open) = 0;

  virtual void forget_place() = 0;
  /// There is no position until the head has homed, nor after a fault.
  [[nodiscard]] virtual std::optional<Point> position() const = 0;
  /// Returns where the head was last sent. Before that it is neutral.
  [[nodiscard]] virtual Point destination() const = 0;
  /// Returns whether the drives have shown that the battery may be too weak for a stroke of the usual length.
  [[nodiscard]] virtual bool sluggish() const { return false; }
  /// Returns how often the head has lost its place and homed again.
  [[nodiscard]] virtual int recoveries() const = 0;
  /// Returns what a person should check if the head keeps losing its place, in words that follow "Check".
  [[nodiscard]] virtual std::string_view parts_that_keep_place() const = 0;
  /// Returns the driver's own copy of the config.
  [[nodiscard]] virtual const Machine& machine() const = 0;
};

}  // namespace ttt::motion::head
