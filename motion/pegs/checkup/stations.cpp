#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "motion/pegs/error_codes.hpp"
#include "motion/pegs/places.hpp"
#include "motion/pegs/stepwise/stepper.hpp"
#include "motion/topics.hpp"

namespace ttt::motion::pegs {
namespace {

/// A place that ruler and head together put this near a peg, or near its configured place, may well be there.
constexpr double kOnThePegMm = 3.2;
/// A cell that is further than this from the grip is asked about once more, with the head over it.
constexpr double kLongWayMm = 6;

std::vector<double> in_tenths(std::initializer_list<double> lengths_mm) {
  std::vector<double> list;
  for (const double length_mm : lengths_mm) list.push_back(std::round(10 * length_mm) / 10 + 0.0);
  return list;
}

/// Passes questions on to a person, and notices when they type q or are gone.
class Leaver final : public Person {
 public:
  explicit Leaver(Person& person) : person_(person) {}

  void tell(const Finding& finding) override { person_.tell(finding); }
  void advise(std::string_view words) override { person_.advise(words); }
  std::optional<std::string> ask(std::string_view question) override { return ask_about("", question); }
  std::optional<std::string> ask_about(std::string_view topic, std::string_view question) override {
    std::optional<std::string> answer = person_.ask_about(topic, question);
    has_left_ = !answer || *answer == "q";
    return answer;
  }
  [[nodiscard]] bool has_left() const { return has_left_; }

 private:
  Person& person_;
  bool has_left_ = false;
};

/// Takes the grip to where each place is believed to be, and asks the builder for the rest of the way.
class Interview {
 public:
  Interview(const Inspection& inspection, const Machine& machine)
      : builder_(inspection.checkup.person()),
        has_light_sensor_(inspection.has_light_sensor),
        before_(machine),
        stepper_(inspection.device, inspection.clock, machine, Procedure::kQuick) {}

  MeasuredLayout run() {
    builder_.advise(
        "The head now visits each place. Measure from the grip point, midway between the jaws, to the middle of the "
        "place.\n"
        "Type the millimetres to the right and then those down, such as 12 -3, or 0 0 if it is there.\n"
        "Press Enter to keep a place as it was, or type q to keep all the rest.");
    MeasuredLayout found = before_.places_mm();
    const auto learn = [&](std::vector<double>& into, Place place, std::string_view words, std::string_view topic) {
      const Point at = ask_for(before_.point(place), words, topic).value_or(before_.point(place));
      into = in_tenths({at.x_mm, at.y_mm});
    };
    learn(found.neutral, kNeutral, "where the head should park, hiding nothing", topics::kWayToNeutral);
    learn(found.platform, kPlatform, "the platform", topics::kWayToPlatform);
    learn(found.robot_reference, kRobotReference, "the robot's reference piece", topics::kWayToRobotReference);
    learn(found.visitor_reference, kVisitorReference, "the visitor's reference piece", topics::kWayToVisitorReference);
    learn(found.empty_reference, kEmptyReference, "the empty reference", topics::kWayToEmptyReference);
    const std::array cells{find_cell(game::Cell{1}), find_cell(game::Cell{5}), find_cell(game::Cell{9})};
    found.columns = in_tenths({cells[0].x_mm, cells[1].x_mm, cells[2].x_mm});
    found.rows = in_tenths({cells[0].y_mm, cells[1].y_mm, cells[2].y_mm});
    if (has_light_sensor_) {
      if (const std::optional<Point> way = ask_way("the light sensor's spot", topics::kWayToSensor)) {
        found.sensor_offset = in_tenths({way->x_mm, way->y_mm});
      }
    }
    const Point neutral = before_.within_reach(Point{found.neutral[0], found.neutral[1]});
    found.neutral = {neutral.x_mm, neutral.y_mm};
    if (stepper_.position()) stepper_.go(neutral);
    return found;
  }

  [[nodiscard]] bool answered() const { return answered_; }

 private:
  std::optional<Point> ask_way(std::string_view words, std::string_view topic) {
    constexpr double kLongestWayMm = 5000;
    if (builder_.has_left()) return std::nullopt;
    const auto way = builder_.numbers(2, fmt::format("From the grip point to {}, mm right and down:", words), topic);
    if (!way) return std::nullopt;
    if (std::max(std::abs((*way)[0]), std::abs((*way)[1])) > kLongestWayMm) {
      builder_.advise("No table is that large, so this place stays as it was.");
      return std::nullopt;
    }
    answered_ = true;
    return Point{(*way)[0], (*way)[1]};
  }

  std::optional<Point> ask_for(Point guess, std::string_view words, std::string_view topic) {
    if (builder_.has_left()) return std::nullopt;
    stepper_.go(guess);
    const std::optional<Point> way = ask_way(words, topic);
    return way ? std::optional(*stepper_.position() + *way) : std::nullopt;
  }

  Point find_cell(game::Cell cell) {
    const std::string words = fmt::format("cell {}", cell.number);
    const std::string topic = fmt::format("{}{}", topics::kWayToCell, cell.number);
    const Point guess = before_.point(Place::of(cell));
    const std::optional<Point> first = ask_for(guess, words, topic);
    if (!first || apart_mm(*first, stepper_.destination()) <= kLongWayMm) return first.value_or(guess);
    const Point second = ask_for(*first, words, topic).value_or(*first);
    // Two readings that agree are better together. Of two that do not, the shorter one is to be trusted.
    if (apart_mm(*first, second) > kLongWayMm) return second;
    return {(first->x_mm + second.x_mm) / 2, (first->y_mm + second.y_mm) / 2};
  }

  Leaver builder_;
  bool has_light_sensor_;
  const Machine& before_;
  Stepper stepper_;
  bool answered_ = false;
};

/// Returns how far the place that has moved most has moved.
double furthest_moved_mm(const Machine& one, const Machine& other) {
  double furthest_mm = apart_mm(one.sensor_offset(), other.sensor_offset());
  for (const Place place : {kNeutral, kPlatform, kRobotReference, kVisitorReference, kEmptyReference,
                            Place::of(game::Cell{1}), Place::of(game::Cell{5}), Place::of(game::Cell{9})}) {
    furthest_mm = std::max(furthest_mm, apart_mm(one.point(place), other.point(place)));
  }
  return furthest_mm;
}

Station nearest_station(const Machine& machine, Point point) {
  // A reference may lie beyond the last peg, where only the sensor reaches.
  const auto peg = [&](hal::Motor axis) {
    const AxisConfig& rail = machine.axes[axis];
    return std::clamp(static_cast<int>(std::lround((point.along(axis) - rail.peg_mm(0)) / rail.mean_pitch_mm())), 0,
                      kMostPegs);
  };
  return {peg(hal::kX), peg(hal::kY)};
}

/// Returns the machine with each place moved to its nearest pegs.
Machine put_on_pegs(const Machine& measured) {
  Machine machine = measured;
  const auto station = [&](Place place) { return nearest_station(measured, measured.point(place)); };
  const std::array cells{station(Place::of(game::Cell{1})), station(Place::of(game::Cell{5})),
                         station(Place::of(game::Cell{9}))};
  const auto pegs = [&](hal::Motor axis) {
    return static_cast<int>(std::lround(measured.sensor_offset().along(axis) / measured.axes[axis].mean_pitch_mm()));
  };
  machine.layout_mm = {};
  machine.layout = {station(kNeutral),
                    station(kPlatform),
                    station(kRobotReference),
                    station(kVisitorReference),
                    station(kEmptyReference),
                    station(kBarePatch),
                    {cells[0].x, cells[1].x, cells[2].x},
                    {cells[0].y, cells[1].y, cells[2].y},
                    {pegs(hal::kX), pegs(hal::kY)}};
  machine.layout.bare_patch = nearest_station(machine, find_bare_patch(machine));
  return machine;
}

}  // namespace

void Machine::learn_places(const Inspection& inspection) {
  const Machine before = *this;
  Interview interview(inspection, before);
  const MeasuredLayout found = interview.run();
  if (!interview.answered()) return inspection.checkup.skip("stations", "They were kept as they were.");

  layout_mm = found;
  const double moved_mm = furthest_moved_mm(*this, before);
  const Machine on_pegs = put_on_pegs(*this);
  if (before.rolls() && furthest_moved_mm(*this, on_pegs) <= kOnThePegMm && !on_pegs.find_contradiction()) {
    *this = on_pegs;
  } else {
    const Point patch = find_bare_patch(*this);
    layout_mm.bare_patch = in_tenths({patch.x_mm, patch.y_mm});
  }
  const char* const gait = rolls() ? "All are on pegs, so the head reads on the move." : "The head stops at each.";
  if (moved_mm <= kOnThePegMm) {
    return inspection.checkup.pass(
        "stations", fmt::format("Each is within {:.0f} mm of where the config had it. {}", moved_mm, gait));
  }
  inspection.checkup.record(
      {"stations", Verdict::kAdjusted, codes::kStationsMoved,
       fmt::format("The places are now as you measured them, up to {:.0f} mm from the config's. {}", moved_mm, gait)});
}

}  // namespace ttt::motion::pegs
