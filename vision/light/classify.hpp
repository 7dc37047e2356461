#pragma once

#include <array>
#include <optional>

#include "vision/reading.hpp"

namespace ttt::vision {

/// What the three references read, in any unit and either polarity.
struct References {
  double robot = 0;
  double visitor = 0;
  double empty = 0;

  [[nodiscard]] double of(game::Piece piece) const;
  /// Returns the distance from one reference to the nearest other.
  [[nodiscard]] double gap(game::Piece piece) const;
  [[nodiscard]] double smallest_gap() const;
  [[nodiscard]] double brightest() const;
  /// Returns whether one piece reads between the other and the baseplate.
  [[nodiscard]] bool has_piece_in_middle() const { return (robot - empty) * (visitor - empty) > 0; }
};

struct LightValue {
  double value = 0;
  /// How far the value may be off for a known reason, such as a change in the room's light.
  double slack = 0;
};

/// All that a light sensor knows of one board.
struct LightScan {
  References references;
  std::array<LightValue, 9> cells;
};

struct LightRules {
  /// A value belongs to a reference if it lies within this share of the way to the next one.
  double margin = 0.35;
  /// References closer than this, in the sensor's unit, cannot be told apart. Nor can two whose gap is small beside
  /// the spread of all three, which is the only test that a table in an unknown unit allows.
  double least_contrast = 0;
  /// A sensor that only grazes a piece reads a little off the baseplate. With this, an empty cell's margin is measured
  /// on the narrower of its two gaps, which suits averaged readings.
  bool wary_of_edges = false;
  /// A robot's piece on the platform reads this many times its reference, and the bare platform this many times the
  /// empty reference. Each is 0 until it has been measured.
  double platform_gain = 0;
  double bare_platform_gain = 0;
  /// Where the sensor's light stays on, that light and the room's add this much to the baseplate's reading. Both are 0
  /// until they have been measured.
  double own_light = 0;
  double room_light = 0;
  /// With this sensor's noise, references that are nearer than this could make a cell misread. It is 0 until measured.
  double least_gap = 0;
};

/// Returns how far apart the two closest references must be.
[[nodiscard]] double needed_gap(const References& references, const LightRules& rules);
[[nodiscard]] bool has_contrast(const References& references, const LightRules& rules);

/// Unless has_contrast(), throws the refusal `references_alike`, naming the two that cannot be told apart.
void require_contrast(const References& references, const LightRules& rules);

/// The values that read as `piece`, when there is no slack.
struct Band {
  double low;
  double high;
};
[[nodiscard]] Band band(const References& references, game::Piece piece, const LightRules& rules);

[[nodiscard]] CellReading classify(const References& references, LightValue reading, const LightRules& rules);

/// Classifies all nine cells, after require_contrast() has passed.
[[nodiscard]] BoardReading classify(const LightScan& scan, const LightRules& rules);

}  // namespace ttt::vision
