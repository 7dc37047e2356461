#include "motion/pegs/stepwise/rail.hpp"

#include <algorithm>

namespace ttt::motion::pegs {

Rail::Rail(const AxisConfig& axis) : length_mm_(axis.length_mm()) {
  for (const double middle_mm : axis.all_pegs_mm()) {
    edges_mm_.insert(edges_mm_.end(), {middle_mm - axis.peg_width_mm / 2, middle_mm + axis.peg_width_mm / 2});
  }
}

int Rail::zone_at(double position_mm) const {
  return static_cast<int>(std::ranges::lower_bound(edges_mm_, position_mm) - edges_mm_.begin());
}

double Rail::edge_mm(int zone, int direction, int count) const {
  if (count > edges_ahead(zone, direction)) return direction > 0 ? length_mm_ : 0;
  return edges_mm_[static_cast<std::size_t>(direction > 0 ? zone + count - 1 : zone - count)];
}

double Rail::within_zone(int zone, double position_mm) const {
  return std::max(std::min(position_mm, edge_mm(zone, 1)), edge_mm(zone, -1));
}

double Rail::longest_gap_mm(int up_to_zone) const {
  double longest_mm = 0;
  for (int zone = 0; zone <= up_to_zone; ++zone)
    longest_mm = std::max(longest_mm, edge_mm(zone, 1) - edge_mm(zone, -1));
  return longest_mm;
}

double Rail::most_mm_per_s() const {
  double shortest_mm = length_mm_;
  for (int zone = 1; zone < last_zone(); ++zone)
    shortest_mm = std::min(shortest_mm, edge_mm(zone, 1) - edge_mm(zone, -1));
  return 1000 * shortest_mm / hal::kLeastEdgeGapMs;
}

std::vector<TimedEdge> timed_edges(const hal::AxisMove& move, const hal::AxisTrace& trace) {
  std::vector<TimedEdge> timed;
  if (trace.edges >= 1) timed.push_back({1, 1.0 * trace.first_ms});
  if (move.edges > 1 && move.edges < trace.edges) timed.push_back({move.edges, 1.0 * trace.counted_ms});
  if (trace.edges > 1) timed.push_back({trace.edges, 1.0 * trace.last_ms});
  return timed;
}

}  // namespace ttt::motion::pegs
