#pragma once

#include <array>
#include <optional>
#include <string>

#include "motion/pegs/stepwise/drive_model.hpp"
#include "motion/pegs/stepwise/rail.hpp"

namespace ttt::motion::pegs {

/// Follows where one carriage is. The count of edges gives its zone, and a Kalman filter over their times gives its
/// position within that zone and the motor's two paces, which change with the battery.
///
/// Each function that takes a trace returns what is wrong with it, in words that follow "The X axis", or nothing.
class AxisTracker {
 public:
  AxisTracker(const Machine& machine, hal::Motor axis);

  /// Begins afresh at the home end stop.
  void start_at_end_stop();
  /// Begins afresh near `position_mm`, and lets the first move that meets an edge decide on the zone.
  void start_near(double position_mm);
  [[nodiscard]] std::optional<std::string> follow_first(const hal::AxisMove& move, const hal::AxisTrace& trace);
  [[nodiscard]] std::optional<std::string> follow(const hal::AxisMove& move, const hal::AxisTrace& trace);

  [[nodiscard]] double position_mm() const { return state_[0]; }
  [[nodiscard]] int zone() const { return zone_; }
  /// Returns the direction of the last move, or 0 if that is not known.
  [[nodiscard]] int last_direction() const { return engaged_; }
  /// Returns the share of its configured speed that the motor has shown.
  [[nodiscard]] double pace() const { return state_[1]; }
  /// Returns the motor's travel that is lost before the carriage sets off in this direction.
  [[nodiscard]] double slack_mm(int direction) const;
  /// Returns the most by which the carriage could be off its expected place after this much more travel.
  [[nodiscard]] double most_error_mm(Shares travel) const;
  /// Returns how far the carriage has gone since it last met an edge. Nothing vouches for that stretch.
  [[nodiscard]] double blind_mm() const { return blind_mm_; }
  /// Returns whether the carriage is thought to be just short of an edge only because that has not come.
  [[nodiscard]] bool awaits_edge(int direction) const;
  /// Returns how far the motor has gone beyond an edge that has not come.
  [[nodiscard]] double overdue_mm() const { return overdue_.mm; }
  /// On an open rail, an edge of the last move may have been so late that it could be the next peg's. This then returns
  /// a place behind it, on the way to which the switch would meet the peg that it missed.
  [[nodiscard]] std::optional<double> look_back_mm() const { return look_back_mm_; }
  /// Has the edges that were met so far count for nothing in blind_mm().
  void demand_fresh_edge();

  /// Returns the model at the paces that have been seen.
  [[nodiscard]] DriveModel model() const { return model_.at_pace({state_[1], state_[2]}); }
  [[nodiscard]] const Rail& rail() const { return rail_; }
  [[nodiscard]] bool has_end_stops() const { return end_stops_; }
  /// Returns the sign of the power that moves the carriage in a direction, or the other way round.
  [[nodiscard]] int wired(int direction) const { return reversed_ ? -direction : direction; }

 private:
  struct Observation {
    double late_mm;
    bool fits;
  };

  void start(double position_mm, double spread_mm, int engaged);
  /// Returns the squared deviations of a move's edges if it began in `zone`, or infinity if it cannot have.
  [[nodiscard]] double misfit_from(int zone, const hal::AxisMove& move, const hal::AxisTrace& trace) const;
  [[nodiscard]] bool cross_edge_nearby();
  [[nodiscard]] std::optional<std::string> follow_rest(const hal::AxisTrace& trace);
  [[nodiscard]] std::optional<std::string> follow_run(const hal::AxisMove& move, const hal::AxisTrace& trace);
  /// Takes in that the carriage was at `edge_mm` once the motor had travelled so far, unless that does not fit.
  [[nodiscard]] Observation observe(double edge_mm, int direction, Shares travel, double mm_per_s, double overdue_mm);
  /// `next_pegs_mm` is the place of the same edge of the next peg.
  void suspect_missed_peg(double edge_mm, double next_pegs_mm, double late_mm);
  void advance(int direction, Shares travel);
  void blur(double spread_mm);

  Rail rail_;
  DriveModel model_;
  bool reversed_;
  bool end_stops_;
  double scatter_mm_;

  /// The position and the fast and slow paces, and their covariance.
  std::array<double, 3> state_{};
  std::array<double, 9> covariance_{};
  int zone_ = 0;
  /// The direction in which the belt is taut, or 0 if that is not known.
  int engaged_ = 0;
  double blind_mm_ = 0;
  /// This sums the squares of the standard deviations by which the edges have been off.
  double misfit_ = 0;
  /// Since the last edge, the position has been put back by this much, after so many moves, to keep it in its zone.
  struct {
    double mm = 0;
    int moves = 0;
  } overdue_;
  std::optional<double> look_back_mm_;
};

/// A head that was pushed back to its neutral place by hand may be this far from it.
constexpr double kNearNeutralMm = 9;

}  // namespace ttt::motion::pegs
