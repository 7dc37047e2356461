#pragma once

#include "hal/core/leg.hpp"

namespace ttt::motion::pegs {

/// The way from one station to another, in pegs. It is negative towards home.
struct Offset {
  int x = 0;
  int y = 0;

  [[nodiscard]] int along(hal::Motor axis) const { return axis == hal::kX ? x : y; }
  bool operator==(const Offset&) const = default;
};

/// A place on the table, as the pegs at which the grip point is over it. The peg nearest home is 0.
struct Station {
  int x = 0;
  int y = 0;

  [[nodiscard]] int along(hal::Motor axis) const { return axis == hal::kX ? x : y; }
  bool operator==(const Station&) const = default;
};

/// Which way each axis moves, whatever the distance.
struct Heading {
  enum Way { kHomewards = -1, kStill = 0, kOutwards = 1 };

  Way x = kStill;
  Way y = kStill;

  [[nodiscard]] static Heading of(Offset offset) {
    const auto way = [](int pegs) { return static_cast<Way>(int{pegs > 0} - int{pegs < 0}); };
    return {way(offset.x), way(offset.y)};
  }
  /// Returns whether an axis has to turn round between this heading and the next.
  [[nodiscard]] bool reverses_into(Heading next) const { return x * next.x < 0 || y * next.y < 0; }
  bool operator==(const Heading&) const = default;
};

[[nodiscard]] inline Offset operator-(Station to, Station from) { return {to.x - from.x, to.y - from.y}; }
[[nodiscard]] inline Station operator+(Station from, Offset way) { return {from.x + way.x, from.y + way.y}; }
[[nodiscard]] inline Station operator-(Station to, Offset way) { return {to.x - way.x, to.y - way.y}; }
[[nodiscard]] inline Offset operator*(int pegs, Heading heading) { return {pegs * heading.x, pegs * heading.y}; }

}  // namespace ttt::motion::pegs
