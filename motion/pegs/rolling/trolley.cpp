#include "motion/pegs/rolling/trolley.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/error_codes.hpp"
#include "base/log.hpp"
#include "motion/pegs/error_codes.hpp"
#include "motion/pegs/faults.hpp"

namespace ttt::motion::pegs {
namespace {

constexpr int kAttempts = 4;
/// A gap may take this many times as long as the mean one, since pegs are not set exactly.
constexpr double kLongestGap = 1.15;

}  // namespace

Trolley::Trolley(hal::Device& device, hal::Clock& clock, const Machine& machine, Procedure procedure)
    : device_(device),
      clock_(clock),
      machine_(machine),
      procedure_(procedure),
      watches_{PegWatch(machine.axes[hal::kX], machine.spin_up_ms),
               PegWatch(machine.axes[hal::kY], machine.spin_up_ms)},
      destination_(machine.layout.neutral) {}

hal::DeviceStatus Trolley::connect() {
  status_ = device_.connect();
  pliers_left_open_ = status_.left_open;
  return status_;
}

Trolley& Trolley::queue(Action::Kind kind, Station at) {
  actions_.push_back({kind, at});
  destination_ = at;
  return *this;
}

Trolley& Trolley::go(Station target) { return queue(Action::Kind::kGo, target); }
Trolley& Trolley::go_by_end_stops(Station target) { return queue(Action::Kind::kGoByEndStops, target); }

Trolley& Trolley::look_at(Station place) {
  return empty_pliers().queue(Action::Kind::kLookInPassing, machine_.layout.viewpoint(place));
}

Trolley& Trolley::stop_and_look_at(Station place) {
  return empty_pliers().queue(Action::Kind::kLookAtRest, machine_.layout.viewpoint(place));
}

Trolley& Trolley::open() {
  pliers_open_ = true;
  return queue(Action::Kind::kOpen, destination_);
}

Trolley& Trolley::close() {
  pliers_open_ = pliers_left_open_ = false;
  return queue(Action::Kind::kClose, destination_);
}

Trolley& Trolley::empty_pliers() { return pliers_open_ ? *this : go(machine_.layout.platform).open(); }

std::vector<hal::LightReading> Trolley::run() {
  const std::vector<Action> actions = std::exchange(actions_, {});
  // If a fault cuts the actions short, the state of the pliers is unknown.
  const bool ends_open = std::exchange(pliers_open_, false);
  std::vector<hal::LightReading> looks;
  for (std::span rest(actions); !rest.empty();) {
    const std::size_t count = actions_in_first_leg(rest);
    run_with_recovery(rest.first(count), looks);
    rest = rest.subspan(count);
  }
  pliers_open_ = ends_open;
  return looks;
}

std::size_t Trolley::actions_in_first_leg(std::span<const Action> actions) const {
  Station at = position_.value_or(actions.front().at);
  bool moved = false;
  int steps = 0;
  int looks = 0;
  std::size_t count = 0;
  for (const Action& action : actions) {
    moved = moved || action.at != at || looks > 0;
    steps += LegPlan::most_steps(std::exchange(at, action.at), action, procedure_);
    looks += action.looks() ? 1 : 0;
    const bool full = steps > std::min<int>(status_.most_steps, hal::kMostSteps) ||
                      looks > std::min<int>(status_.most_looks, hal::kMostLooks);
    if (count > 0 && (full || (moved && action.works_pliers()))) break;
    ++count;
    if (action.kind == Action::Kind::kGoByEndStops) break;
  }
  return count;
}

void Trolley::run_with_recovery(std::span<const Action> actions, std::vector<hal::LightReading>& looks) {
  for (int attempts = 1;; ++attempts) {
    const std::optional<Error> trouble = attempt(actions, looks);
    if (!trouble) return;
    if (attempts == kAttempts || trouble->error_code() == codes::kStopped) throw Error(*trouble);
    log::info(fmt::format("Homing again after {}: {}", trouble->error_code().name(), trouble->what()));
    ++recoveries_;
    for (PegWatch& watch : watches_) watch.forget();
    clock_.sleep(hal::Milliseconds(machine_.settle_ms));
  }
}

int Trolley::one_gap_ms() const {
  const double pace_ms = std::max(watches_[hal::kX].pace_ms(), watches_[hal::kY].pace_ms());
  return std::min(static_cast<int>(pace_ms) + machine_.spin_up_ms, machine_.peg_timeout_ms);
}

std::optional<Error> Trolley::confirm_parked(Station target) {
  // A way out that passes a whole peg shows afterwards whether the wait was long enough at today's speed. A shorter
  // one shows only whether an axis is sluggish, so the wait must then suit any that is not.
  const bool passes_a_peg = target.x > 0 && target.y > 0;
  const double slowest_gap_ms =
      kLongestGap * PegWatch::kSluggish * std::max(watches_[hal::kX].gap_ms(), watches_[hal::kY].gap_ms());
  const int quiet_ms =
      passes_a_peg ? one_gap_ms() : std::min(static_cast<int>(slowest_gap_ms), machine_.peg_timeout_ms);
  LegPlan homing(machine_, procedure_, {});
  homing.home(target, quiet_ms);
  std::vector<hal::LightReading> no_looks;
  if (std::optional<Error> trouble = drive(homing, no_looks)) return trouble;
  for (const hal::Motor axis : hal::kAxes) {
    // A parked carriage may have slid off the far side of its peg, which is one edge more.
    const int surplus = homing_edges_[axis] - (2 * machine_.layout.neutral.along(axis) + 1);
    if (surplus < 0 || surplus > 1 || kLongestGap * watches_[axis].gap_ms() > quiet_ms) position_.reset();
  }
  if (!passes_a_peg && sluggish()) position_.reset();
  return std::nullopt;
}

std::optional<Error> Trolley::attempt(std::span<const Action> actions, std::vector<hal::LightReading>& looks) {
  // A missed peg can fool the short wait, so it is tried only with no piece in the pliers to let go in a wrong place.
  if (std::exchange(status_.left_open, false)) {
    if (std::optional<Error> trouble = confirm_parked(actions.front().at)) return trouble;
  }
  if (!position_) {
    // The wait at the end stop must outlast a missed peg, since nothing else would show a false stop. After trouble the
    // belt may be slipping, which looks like the end stop too, so the head then goes there twice and counts.
    for (int trips = recoveries_ > 0 ? 2 : 1; trips > 0; --trips) {
      LegPlan homing(machine_, procedure_, {});
      homing.home(trips == 1 ? actions.front().at : Station(), machine_.peg_timeout_ms);
      if (!position_) slid_ = {};
      if (std::optional<Error> trouble = drive(homing, looks)) return trouble;
    }
  }
  // With a count to compare, a false stop does show, so it is enough to outlast one gap.
  LegPlan plan(machine_, procedure_, *position_, status_.looks_on_the_move);
  for (const Action& action : actions) plan.add(action, one_gap_ms());
  return plan.leg().step_count == 0 ? std::nullopt : drive(plan, looks);
}

std::optional<Error> Trolley::drive(const LegPlan& plan, std::vector<hal::LightReading>& looks) {
  const bool was_homed = std::exchange(position_, std::nullopt).has_value();
  hal::Leg leg = plan.leg();
  std::ranges::copy(slid_, leg.slid);
  const hal::LegReport report = device_.drive(leg);

  for (const hal::Motor axis : hal::kAxes) {
    const hal::AxisReport& seen = report.axes[axis];
    met_pegs_[axis] = met_pegs_[axis] || seen.homing_edges > 0 || seen.times.longest_ms > 0 || seen.times.regain_ms > 0;
    slid_[axis] = seen.slid;
    homing_edges_[axis] = seen.homing_edges;
  }
  if (report.end != hal::LegEnd::kDone) return unfinished_leg(leg, report, met_pegs_.at(report.axis));
  for (const hal::Motor axis : hal::kAxes) {
    if (const auto evidence = miscount(plan, axis, report.axes[axis], was_homed)) return miscounted(axis, *evidence);
  }
  if (report.look_count != plan.looks()) {
    return fault(codes::kDeviceProtocol,
                 fmt::format("The device took {} of {} readings.", report.look_count, plan.looks()),
                 "Switch it off and on, then press Run again.");
  }
  looks.insert(looks.end(), report.looks, report.looks + report.look_count);
  position_ = plan.end();
  return std::nullopt;
}

std::optional<std::string> Trolley::miscount(const LegPlan& plan, hal::Motor axis, const hal::AxisReport& report,
                                             bool was_homed) {
  if (report.slid < -1 || report.slid > 1) return fmt::format("came to rest {} edges from its peg", report.slid);
  if (report.pressed != (report.slid == 0)) return "came to rest with its switch at odds with the count";
  if (const std::optional<Station> from = plan.homed_from(); from && was_homed) {
    const int expected = 2 * from->along(axis) + 1;
    if (report.homing_edges != expected) {
      return fmt::format("met {} edges on its way to the end stop instead of {}", report.homing_edges, expected);
    }
  }
  return watches_[axis].doubt(report.times, plan.homed_from().has_value());
}

}  // namespace ttt::motion::pegs
