#include "motion/pegs/route.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace ttt::motion::pegs {
namespace {

/// Searches by branch and bound. `rest_[set][last]` is the least travel that visits `set` from `last` and reaches the
/// end, which makes the bound exact but for the turns.
template <typename Stop>
class Search {
 public:
  Search(const Machine& machine, Procedure procedure, Stop from, std::span<const Stop> stops, Stop to)
      : machine_(machine), count_(stops.size()), places_(stops.begin(), stops.end()) {
    places_.push_back(from);
    places_.push_back(to);
    for (const Stop& one : places_) {
      for (const Stop& other : places_) hops_.push_back(travel_ms(machine, procedure, one, other));
    }
    rest_.assign((std::size_t{1} << count_) * count_, kNever);
    for (std::size_t set = 0; set < std::size_t{1} << count_; ++set) {
      for (std::size_t last = 0; last < count_; ++last) {
        if (!has(set, last)) rest_[set * count_ + last] = least_rest(set, last);
      }
    }
    visit((std::size_t{1} << count_) - 1, count_, {}, 0);
  }

  [[nodiscard]] const std::vector<std::size_t>& best() const { return best_; }

 private:
  static constexpr double kNever = std::numeric_limits<double>::infinity();
  /// Rounding must not make the search go through all the routes that are equally long.
  static constexpr double kSameMs = std::is_same_v<Stop, Station> ? 0 : 1e-6;

  static bool has(std::size_t set, std::size_t stop) { return ((set >> stop) & 1U) != 0; }
  static std::size_t without(std::size_t set, std::size_t stop) { return set & ~(std::size_t{1} << stop); }
  [[nodiscard]] double hop(std::size_t from, std::size_t to) const { return hops_[from * places_.size() + to]; }
  [[nodiscard]] double rest(std::size_t set, std::size_t last) const { return rest_[set * count_ + last]; }

  [[nodiscard]] double least_rest(std::size_t set, std::size_t last) const {
    double least = set == 0 ? hop(last, count_ + 1) : kNever;
    for (std::size_t next = 0; next < count_; ++next) {
      if (has(set, next)) least = std::min(least, hop(last, next) + rest(without(set, next), next));
    }
    return least;
  }

  [[nodiscard]] Heading heading(std::size_t from, std::size_t to) const {
    if constexpr (std::is_same_v<Stop, Station>) return Heading::of(places_[to] - places_[from]);
    return {};
  }

  [[nodiscard]] double turn_ms(Heading before, Heading after) const {
    if (before.reverses_into(after)) return machine_.settle_ms;
    return before == after ? 0 : machine_.spin_up_ms;
  }

  void visit(std::size_t left, std::size_t last, Heading came, double spent_ms) {
    if (left == 0) {
      const double total_ms = spent_ms + hop(last, count_ + 1) + turn_ms(came, heading(last, count_ + 1));
      if (total_ms < best_ms_) best_ = route_;
      best_ms_ = std::min(best_ms_, total_ms);
    }
    for (std::size_t next = 0; next < count_; ++next) {
      if (!has(left, next)) continue;
      const double there_ms = spent_ms + hop(last, next) + turn_ms(came, heading(last, next));
      if (there_ms + rest(without(left, next), next) >= best_ms_ - kSameMs) continue;
      route_.push_back(next);
      visit(without(left, next), next, heading(last, next), there_ms);
      route_.pop_back();
    }
  }

  const Machine& machine_;
  std::size_t count_;
  std::vector<Stop> places_;  // The stops come first, then the start, then the end.
  std::vector<double> hops_;
  std::vector<double> rest_;
  std::vector<std::size_t> route_;
  std::vector<std::size_t> best_;
  double best_ms_ = kNever;
};

}  // namespace

double travel_ms(const Machine& machine, Procedure procedure, Station from, Station to) {
  const double x_ms = std::abs(to.x - from.x) * machine.axes[hal::kX].peg_time_ms();
  const double y_ms = std::abs(to.y - from.y) * machine.axes[hal::kY].peg_time_ms();
  return procedure == Procedure::kClassic ? x_ms + y_ms : std::max(x_ms, y_ms);
}

std::vector<std::size_t> shortest_route(const Machine& machine, Procedure procedure, Station from,
                                        std::span<const Station> stops, Station to) {
  return Search(machine, procedure, from, stops, to).best();
}

double travel_ms(const Machine& machine, Procedure procedure, Point from, Point to) {
  const double x_ms = 1000 * std::abs(to.x_mm - from.x_mm) / machine.axes[hal::kX].speed_mm_per_s;
  const double y_ms = 1000 * std::abs(to.y_mm - from.y_mm) / machine.axes[hal::kY].speed_mm_per_s;
  return procedure == Procedure::kClassic ? x_ms + y_ms : std::max(x_ms, y_ms);
}

std::vector<std::size_t> shortest_route(const Machine& machine, Procedure procedure, Point from,
                                        std::span<const Point> stops, Point to) {
  return Search(machine, procedure, from, stops, to).best();
}

}  // namespace ttt::motion::pegs
