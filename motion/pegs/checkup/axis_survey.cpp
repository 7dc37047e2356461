#include "motion/pegs/checkup/axis_survey.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "motion/pegs/error_codes.hpp"
#include "motion/pegs/faults.hpp"
#include "motion/pegs/stepwise/axis_plan.hpp"

namespace ttt::motion::pegs {
namespace {

/// No gap between two pegs is taken to be longer than this, unless the config has a longer one.
constexpr double kLongestGapMm = 130;
/// At half power, the slowest axis that was tried takes this long over such a gap.
constexpr double kFirstPatienceMs = 5200;
/// A fit that misses by more than this does not describe the axis.
constexpr double kMostScatterMm = 2.5;
constexpr double kLeastScatterMm = 0.4;

double rounded(double value, double steps_per_unit) { return std::round(value * steps_per_unit) / steps_per_unit; }

class AxisSurvey {
 public:
  AxisSurvey(AxisDriver& driver, const RoughAxis& rough)
      : driver_(driver),
        fit_{rough.axis},
        zone_(rough.zone),
        last_zone_(2 * rough.axis.peg_count()),
        most_percent_(rough.axis.power_percent),
        gap_mm_(std::max(kLongestGapMm, Rail(rough.axis).longest_gap_mm(last_zone_))) {}

  AxisFit run() {
    time_every_peg();
    refit();
    const std::size_t slow_runs = runs_.size();
    for (int percent = fastest_percent(most_percent_); percent > axis().slow_power_percent;) {
      fit_.axis.speed_mm_per_s *= 1.0 * percent / std::exchange(fit_.axis.power_percent, percent);
      dash_about();
      refit();
      // Friction makes a motor gain more speed than its power would suggest.
      constexpr double kTolerance = 1.12;
      if (axis().speed_mm_per_s <= kTolerance * Rail(axis()).most_mm_per_s()) break;
      percent = std::max(fastest_percent(power_step_below(percent - 1)), axis().slow_power_percent);
      forget_runs_after(slow_runs);
    }
    return finished();
  }

 private:
  [[nodiscard]] const AxisConfig& axis() const { return fit_.axis; }

  [[nodiscard]] int fastest_percent(int most_percent) const {
    const double percent = axis().power_percent * Rail(axis()).most_mm_per_s() / axis().speed_mm_per_s;
    return percent >= most_percent ? most_percent : std::min(power_step_below(percent), most_percent);
  }

  void record(int direction, const hal::AxisMove& move) {
    const hal::AxisTrace trace = driver_.run(move);
    runs_.push_back({direction, zone_, move, trace});
    zone_ += direction * trace.edges;
    const bool to_the_stop = move.edges == hal::kUntilEndStop;
    const bool counted = to_the_stop ? zone_ == (direction > 0 ? last_zone_ : 0) : trace.edges >= move.edges;
    if (!counted || zone_ < 0 || zone_ > last_zone_ || Rail::is_pressed(zone_) != trace.pressed) {
      throw driver_.uneven(fmt::format("did not meet the same {} pegs on every run", last_zone_ / 2));
    }
  }

  /// Goes slowly until the switch is in `zone`, and may coast further.
  void walk_to(int zone) {
    if (zone == zone_) return;
    const int direction = zone > zone_ ? 1 : -1;
    const int edges = std::abs(zone - zone_);
    const int gaps = edges / 2 + 1;
    record(direction, driver_.move(direction, axis().slow_power_percent, edges,
                                   slow_ms(std::min(gaps * gap_mm_, axis().length_mm()))));
  }

  void walk_to_end_stop(int direction) {
    record(direction, driver_.move(direction, axis().slow_power_percent, hal::kUntilEndStop, slow_ms(gap_mm_)));
  }

  [[nodiscard]] double slow_ms(double way_mm) const { return 500 + 1300 * way_mm / axis().slow_speed_mm_per_s; }

  void time_every_peg() {
    fit_.axis.power_percent = axis().slow_power_percent;
    fit_.axis.speed_mm_per_s = axis().slow_speed_mm_per_s;
    if (axis().end_stops) {
      runs_.push_back({-1, 0, driver_.move(-1, axis().slow_power_percent, hal::kUntilEndStop, 0), {}});
    } else {
      walk_to(1);
    }
    // An open rail is not followed beyond the inner edge of its last peg.
    while (zone_ < last_zone_ - 1) walk_to(std::min(zone_ + 2 - zone_ % 2, last_zone_ - 1));
    if (axis().end_stops) walk_to_end_stop(1);
    const int middle = last_zone_ / 2;
    for (const int zone : {middle - 1, middle + 1, middle - 2, middle + 2, 1}) walk_to(zone);
    if (axis().end_stops) {
      walk_to_end_stop(-1);
      walk_to(1);
    }
  }

  /// Runs fast past up to so many edges, but never so far that the carriage could brake into the end of the rail.
  /// Returns whether there was room to run at all.
  bool dash(int direction, int most_edges, bool slows_down = false) {
    const Rail rail(axis());
    const DriveModel model = measured_drive(axis());
    const double lag_ms = slows_down ? hal::kLeastRunOnMs + 1.5 * model.driven_ms : 0;
    const double stopping_mm = 6 + 1.4 * model.fast_mm_per_s * (model.braked_ms + lag_ms) / 1000;
    const double end_mm = direction > 0 ? rail.length_mm() : 0;
    int edges = std::min(most_edges, rail.edges_ahead(zone_, direction));
    while (edges > 0 && std::abs(end_mm - rail.edge_mm(zone_, direction, edges)) < stopping_mm) --edges;
    if (edges == 0) return false;

    const double way_mm = std::abs(rail.edge_mm(zone_, direction, edges) - rail.edge_mm(zone_, -direction));
    hal::AxisMove move = driver_.move(direction, model.fast_percent, edges, model.time_ms(true, 1.5 * way_mm + 10));
    if (slows_down) {
      move.slow_percent = static_cast<std::uint8_t>(model.slow_percent);
      move.run_on_ms = hal::kLeastRunOnMs;
      move.slow_ms = move_ms(lag_ms - hal::kLeastRunOnMs);
    }
    record(direction, move);
    return true;
  }

  void dash_about() {
    const int stride = std::max(3, last_zone_ / 5);
    dash(1, last_zone_);
    while (dash(-1, stride)) {
    }
    while (dash(1, stride, true)) {
    }
    for (const int direction : {-1, -1, 1, -1, 1}) dash(direction, stride, direction < 0);
    dash(-1, last_zone_);
    walk_to(zone_ < 2 ? 2 : 1);
  }

  /// Drops the runs at a power that was too high, and marks that those which follow begin elsewhere.
  void forget_runs_after(std::size_t count) {
    runs_.resize(count);
    runs_.back().ends_series = true;
    fit_.axis.speed_mm_per_s *= 1.0 * axis().slow_power_percent / axis().power_percent;
    fit_.axis.power_percent = axis().slow_power_percent;
    walk_to(zone_ == 2 ? 1 : 2);
    refit();
  }

  void refit() {
    fit_ = fit_axis(axis(), runs_);
    gap_mm_ = Rail(axis()).longest_gap_mm(last_zone_) + axis().peg_width_mm;
    const auto touch = [&](double one, double next) { return next - one <= axis().peg_width_mm; };
    if (axis().scatter_mm <= kMostScatterMm &&
        std::ranges::adjacent_find(axis().pegs_mm, touch) == axis().pegs_mm.end())
      return;
    throw fault(
        codes::kDriveUnsteady,
        fmt::format(
            "The {} axis does not run the same way twice: its moves scatter by {:.1f} mm, and {:g} is the most.",
            hal::axis_name(driver_.axis()), axis().scatter_mm, kMostScatterMm),
        "Tighten its belt, see that the carriage slides freely and that every peg is firm, and fit a fresh battery.");
  }

  AxisFit finished() {
    AxisConfig& found = fit_.axis;
    for (double* const figure : {&found.peg_width_mm, &found.travel_mm, &found.backlash_mm, &found.speed_mm_per_s,
                                 &found.slow_speed_mm_per_s}) {
      *figure = rounded(*figure, 10);
    }
    for (double& peg_mm : found.pegs_mm) peg_mm = rounded(peg_mm, 10);
    found.driven_ms = std::round(found.driven_ms);
    found.braked_ms = std::round(found.braked_ms);
    found.scatter_mm = std::max(rounded(found.scatter_mm, 10), kLeastScatterMm);
    return fit_;
  }

  AxisDriver& driver_;
  AxisFit fit_;
  int zone_;
  int last_zone_;
  int most_percent_;
  double gap_mm_;
  std::vector<TestRun> runs_;
};

}  // namespace

AxisConfig rough_axis(AxisConfig configured, int pegs, double span_mm, double mm_per_s, int percent) {
  const double first_mm = configured.peg_mm(0);
  const double beyond_mm = configured.length_mm() - configured.peg_mm(configured.peg_count() - 1);
  configured.pegs_mm.clear();
  for (int peg = 0; peg < pegs; ++peg) configured.pegs_mm.push_back(first_mm + span_mm * peg / (pegs - 1));
  configured.travel_mm = first_mm + span_mm + beyond_mm;
  configured.slow_power_percent = std::min(slow_power_for(mm_per_s, percent), configured.power_percent);
  configured.slow_speed_mm_per_s = mm_per_s * configured.slow_power_percent / percent;
  configured.driven_ms = configured.driven_ms > 0 ? configured.driven_ms : Machine().spin_up_ms;
  return configured;
}

RoughAxis count_pegs(AxisDriver& driver, const AxisConfig& configured, std::optional<double> span_mm) {
  const double gap_mm = Rail(configured).longest_gap_mm(2 * configured.peg_count());
  double patience_ms = std::max(kFirstPatienceMs, 3000 * gap_mm / configured.speed_mm_per_s);
  int percent = std::min(kCautiousPercent, configured.power_percent);
  const auto to_end_stop = [&](int direction) {
    return driver.run(driver.move(direction, percent, hal::kUntilEndStop, patience_ms));
  };
  to_end_stop(-1);
  hal::AxisTrace out = to_end_stop(1);
  if (out.edges == 0 && std::exchange(percent, configured.power_percent) < configured.power_percent) {
    to_end_stop(-1);  // A stiff carriage may need all of the power.
    out = to_end_stop(1);
  }
  if (out.edges == 0) throw stalled(driver.axis(), out.pressed, driver.met_pegs(), "on its way from end to end");
  if (out.pressed || out.edges % 2 != 0 || out.edges < 2 * kFewestPegs || out.edges > 2 * kMostPegs) {
    throw driver.uneven(fmt::format("met {} switch edges from end to end, where an even number from {} to {} is due",
                                    out.edges, 2 * kFewestPegs, 2 * kMostPegs));
  }
  patience_ms = std::min<double>(patience_ms, std::max(out.first_ms, out.last_ms));
  if (to_end_stop(-1).edges != out.edges) throw driver.uneven("counted other pegs on the way back than on the way out");

  const int pegs = out.edges / 2;
  const double span = span_mm.value_or(configured.peg_mm(pegs - 1) - configured.peg_mm(0));
  const double mm_per_s = 1000 * (span + configured.peg_width_mm) / (out.last_ms - out.first_ms);
  RoughAxis rough{rough_axis(configured, pegs, span, mm_per_s, percent)};
  if (percent > kCautiousPercent) {
    rough.axis.slow_power_percent = percent;
    rough.axis.slow_speed_mm_per_s = mm_per_s;
  }
  return rough;
}

AxisFit survey_axis(AxisDriver& driver, const RoughAxis& rough) { return AxisSurvey(driver, rough).run(); }

}  // namespace ttt::motion::pegs
