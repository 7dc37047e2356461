#pragma once

#include <vector>

#include "hal/core/move.hpp"
#include "motion/pegs/machine.hpp"

namespace ttt::motion::pegs {

/// A rail as its switch feels it. The edges of the pegs cut it into zones, which are numbered from 0 at the home end.
/// The switch is pressed in the odd ones. A direction is 1 outwards and -1 homewards.
class Rail {
 public:
  explicit Rail(const AxisConfig& axis);

  [[nodiscard]] int last_zone() const { return static_cast<int>(edges_mm_.size()); }
  [[nodiscard]] bool has_zone(int zone) const { return zone >= 0 && zone <= last_zone(); }
  [[nodiscard]] static bool is_pressed(int zone) { return zone % 2 != 0; }
  [[nodiscard]] int zone_at(double position_mm) const;
  [[nodiscard]] double length_mm() const { return length_mm_; }

  /// Returns how many edges lie ahead of a zone.
  [[nodiscard]] int edges_ahead(int zone, int direction) const { return direction > 0 ? last_zone() - zone : zone; }
  /// Returns where the edge numbered `count`, from 1, lies on the way from a zone. The rail's end follows the last.
  [[nodiscard]] double edge_mm(int zone, int direction, int count = 1) const;
  /// Returns the point of a zone that is nearest to a position.
  [[nodiscard]] double within_zone(int zone, double position_mm) const;

  /// Returns the longest way that the carriage can go without an edge, in the zones up to this one.
  [[nodiscard]] double longest_gap_mm(int up_to_zone) const;
  /// Returns the highest speed at which every device can time the edges.
  [[nodiscard]] double most_mm_per_s() const;

 private:
  std::vector<double> edges_mm_;
  double length_mm_;
};

/// One of the edges of a move whose time the device reports.
struct TimedEdge {
  /// The first edge of the move is 1.
  int count = 0;
  double at_ms = 0;
};

/// Returns them in order, each once.
[[nodiscard]] std::vector<TimedEdge> timed_edges(const hal::AxisMove& move, const hal::AxisTrace& trace);

}  // namespace ttt::motion::pegs
