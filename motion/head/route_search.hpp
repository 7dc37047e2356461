#pragma once

#include <algorithm>
#include <bit>
#include <limits>
#include <span>
#include <vector>

namespace ttt::motion::head {

/// Searches by branch and bound. `rest_[set][last]` is the least travel that visits `set` from `last` and reaches the
/// end, which makes the bound exact but for the turns.
///
/// `turn_ms(before, at, next)` gives the time that is lost in turning at a stop. At the start, `before` is `at`. A
/// route counts as shorter only if it saves more than `same_ms`.
template <typename Stop, typename TurnTime>
class RouteSearch {
 public:
  RouteSearch(Stop from, std::span<const Stop> stops, Stop to, const auto& travel_ms, TurnTime turn_ms, double same_ms)
      : turn_ms_(turn_ms), same_ms_(same_ms), count_(stops.size()), places_(stops.begin(), stops.end()) {
    places_.push_back(from);
    places_.push_back(to);
    for (const Stop& one : places_) {
      for (const Stop& other : places_) hops_.push_back(travel_ms(one, other));
    }
    rest_.assign((std::size_t{1} << count_) * count_, kNever);
    for (std::size_t last = 0; last < count_; ++last) rest_[last] = hop(last, count_ + 1);
    for (std::size_t set = 1; set < std::size_t{1} << count_; ++set) work_out_rests(set);
    visit((std::size_t{1} << count_) - 1, count_, count_, 0);
  }

  [[nodiscard]] const std::vector<std::size_t>& best() const { return best_; }

 private:
  static constexpr double kNever = std::numeric_limits<double>::infinity();

  static bool has(std::size_t set, std::size_t stop) { return ((set >> stop) & 1U) != 0; }
  static std::size_t without(std::size_t set, std::size_t stop) { return set & ~(std::size_t{1} << stop); }
  [[nodiscard]] double hop(std::size_t from, std::size_t to) const { return hops_[from * places_.size() + to]; }
  [[nodiscard]] double rest(std::size_t set, std::size_t last) const { return rest_[set * count_ + last]; }

  /// This also works out the rests from stops within the set, which are never used, since that is quicker than to
  /// leave them out.
  void work_out_rests(std::size_t set) {
    for (std::size_t untried = set; untried != 0; untried &= untried - 1) {
      const auto next = static_cast<std::size_t>(std::countr_zero(untried));
      const double onward_ms = rest(without(set, next), next);
      for (std::size_t last = 0; last < count_; ++last)
        rest_[set * count_ + last] = std::min(rest(set, last), hop(last, next) + onward_ms);
    }
  }

  [[nodiscard]] double turn_ms(std::size_t before, std::size_t at, std::size_t next) const {
    return turn_ms_(places_[before], places_[at], places_[next]);
  }

  void visit(std::size_t left, std::size_t last, std::size_t before, double spent_ms) {
    if (left == 0) {
      const double total_ms = spent_ms + hop(last, count_ + 1) + turn_ms(before, last, count_ + 1);
      if (total_ms < best_ms_) best_ = route_;
      best_ms_ = std::min(best_ms_, total_ms);
    }
    for (std::size_t next = 0; next < count_; ++next) {
      if (!has(left, next)) continue;
      const double there_ms = spent_ms + hop(last, next) + turn_ms(before, last, next);
      if (there_ms + rest(without(left, next), next) >= best_ms_ - same_ms_) continue;
      route_.push_back(next);
      visit(without(left, next), next, last, there_ms);
      route_.pop_back();
    }
  }

  TurnTime turn_ms_;
  double same_ms_;
  std::size_t count_;
  std::vector<Stop> places_;  // The stops come first, then the start, then the end.
  std::vector<double> hops_;
  std::vector<double> rest_;
  std::vector<std::size_t> route_;
  std::vector<std::size_t> best_;
  double best_ms_ = kNever;
};

}  // namespace ttt::motion::head
