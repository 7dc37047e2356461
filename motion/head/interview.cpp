#include "motion/head/interview.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "motion/error_codes.hpp"
#include "motion/head/places.hpp"
#include "motion/topics.hpp"

namespace ttt::motion::head {
namespace {

std::vector<double> in_tenths(std::initializer_list<double> lengths_mm) {
  std::vector<double> list;
  for (const double length_mm : lengths_mm) list.push_back(std::round(10 * length_mm) / 10 + 0.0);
  return list;
}

/// A cell that is further than this from the grip is asked about once more, with the head over it.
constexpr double kLongWayMm = 6;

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
        driver_(machine.make_driver(inspection.device, inspection.clock, Procedure::kQuick)) {}

  MeasuredLayout run(std::span<const game::Cell> more_cells) {
    builder_.advise(
        "The head now visits each place. Measure from the grip point, midway between the jaws, to the middle of the "
        "place.\n"
        "Type the millimetres to the right and then those down, such as 12 -3, or 0 0 if it is there.\n"
        "Press Enter to keep a place as it was, or type q to keep all the rest.");
    MeasuredLayout found = before_.places_mm();
    const auto learn = [&](std::vector<double>& into, Place place, std::string_view words, std::string_view topic) {
      const Point at = ask_for(place, before_.point(place), words, topic).value_or(before_.point(place));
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
    if (apart_mm(cells[1] - cells[0], cells[2] - cells[1]) > 2 * kLongWayMm) {
      builder_.advise(
          "By those answers, cell 5 is not midway between cells 1 and 9. If it should be, run setup again.");
    }
    for (const game::Cell cell : more_cells) find_cell(cell);
    if (has_light_sensor_) {
      if (const std::optional<Point> way = ask_for_sensor()) {
        found.sensor_offset = in_tenths({way->x_mm, way->y_mm});
      }
    }
    const Point neutral = before_.within_reach(Point{found.neutral[0], found.neutral[1]});
    found.neutral = {neutral.x_mm, neutral.y_mm};
    if (driver_->position()) driver_->go(neutral);
    return found;
  }

  /// Returns, in words, the cells and the sensor's spot that are not where they are believed to be.
  std::vector<std::string> find_misplaced() {
    constexpr double kMostOffMm = 7;
    builder_.advise(
        "No sensor can tell where the board is. Type the millimetres to the right and then those down, such as 12 -3,\n"
        "or 0 0 if the grip point is there. Type q to leave this out.");
    std::vector<std::string> misplaced;
    const auto judge = [&](const std::string& words, std::optional<Point> found, Point believed) {
      if (!found || apart_mm(*found, believed) <= kMostOffMm) return;
      misplaced.push_back(fmt::format("{} by {:.0f} mm", words, apart_mm(*found, believed)));
    };
    if (has_light_sensor_) {
      judge("the sensor's spot", ask_for_sensor(), before_.sensor_offset());
    }
    for (const int number : {1, 9}) {
      const std::string words = fmt::format("cell {}", number);
      const Place cell = Place::of(game::Cell{number});
      const Point believed = before_.point(cell);
      judge(words, ask_for(cell, believed, words, fmt::format("{}{}", topics::kWayToCell, number)), believed);
    }
    if (driver_->position()) driver_->go(before_.point(kNeutral));
    return misplaced;
  }

  [[nodiscard]] bool answered() const { return answered_; }
  [[nodiscard]] const std::vector<TaughtWay>& taught() const { return taught_; }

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

  std::optional<Point> ask_for_sensor() {
    const Point grip = driver_->destination();
    const std::optional<Point> way = ask_way("the light sensor's spot", topics::kWayToSensor);
    return way ? std::optional(before_.sensor_offset_for(grip, grip + *way)) : std::nullopt;
  }

  std::optional<Point> ask_for(Place place, Point guess, std::string_view words, std::string_view topic) {
    if (builder_.has_left()) return std::nullopt;
    driver_->go(guess);
    const std::optional<Point> way = ask_way(words, topic);
    if (!way) return std::nullopt;
    taught_.push_back({place, driver_->position().value(), *way});
    return taught_.back().grip + *way;
  }

  Point find_cell(game::Cell cell) {
    const std::string words = fmt::format("cell {}", cell.number);
    const std::string topic = fmt::format("{}{}", topics::kWayToCell, cell.number);
    const Point guess = before_.point(Place::of(cell));
    const std::optional<Point> first = ask_for(Place::of(cell), guess, words, topic);
    if (!first || apart_mm(*first, driver_->destination()) <= kLongWayMm) return first.value_or(guess);
    const Point second = ask_for(Place::of(cell), *first, words, topic).value_or(*first);
    // Two readings that agree are better together. Of two that do not, the shorter one is to be trusted.
    if (apart_mm(*first, second) > kLongWayMm) {
      taught_.erase(taught_.end() - 2);
      return second;
    }
    return {(first->x_mm + second.x_mm) / 2, (first->y_mm + second.y_mm) / 2};
  }

  Leaver builder_;
  bool has_light_sensor_;
  const Machine& before_;
  std::unique_ptr<Driver> driver_;
  bool answered_ = false;
  std::vector<TaughtWay> taught_;
};

}  // namespace

std::optional<std::vector<TaughtWay>> ask_for_places(const Inspection& inspection, Machine& machine,
                                                     std::span<const game::Cell> more_cells) {
  Interview interview(inspection, machine);
  const MeasuredLayout found = interview.run(more_cells);
  if (!interview.answered()) {
    inspection.checkup.skip("stations", "They were kept as they were.");
    return std::nullopt;
  }
  machine.layout_mm = found;
  return interview.taught();
}

void choose_bare_patch(Machine& machine) {
  const Point patch = find_bare_patch(machine);
  machine.layout_mm.bare_patch = in_tenths({patch.x_mm, patch.y_mm});
}

double furthest_moved_mm(const MeasuredLayout& one, const MeasuredLayout& other) {
  double furthest_mm = 0;
  for (const auto list : {&MeasuredLayout::neutral, &MeasuredLayout::platform, &MeasuredLayout::robot_reference,
                          &MeasuredLayout::visitor_reference, &MeasuredLayout::empty_reference,
                          &MeasuredLayout::columns, &MeasuredLayout::rows, &MeasuredLayout::sensor_offset}) {
    for (std::size_t item = 0; item < (one.*list).size(); ++item) {
      furthest_mm = std::max(furthest_mm, std::abs((one.*list)[item] - (other.*list).at(item)));
    }
  }
  return furthest_mm;
}

void report_places(Checkup& checkup, double moved_mm, std::string_view sequel) {
  if (moved_mm <= kSamePlaceMm) {
    return checkup.pass("stations",
                        fmt::format("Each is within {:.0f} mm of where the config had it. {}", moved_mm, sequel));
  }
  checkup.record({"stations", Verdict::kAdjusted, codes::kStationsMoved,
                  fmt::format("The places are now as you measured them, up to {:.0f} mm from the config's. {}",
                              moved_mm, sequel)});
}

void Machine::learn_places(const Inspection& inspection) {
  const MeasuredLayout before = places_mm();
  if (!ask_for_places(inspection, *this)) return;
  choose_bare_patch(*this);
  report_places(inspection.checkup, furthest_moved_mm(places_mm(), before), "The head stops at each.");
}

void Machine::check_places(const Inspection& inspection) const {
  Interview interview(inspection, *this);
  const std::vector<std::string> misplaced = interview.find_misplaced();
  if (!misplaced.empty()) {
    throw fault(codes::kStationsMoved, fmt::format("The config misplaces {}.", list_in_words(misplaced)),
                "The robot would read the wrong spots, so run `ttt setup` before it plays.");
  }
  if (!interview.answered()) {
    return inspection.checkup.skip("stations", "Nobody measured, so the board may not be where the config has it.");
  }
  inspection.checkup.pass("stations", "What you measured is where the config has it.");
}

}  // namespace ttt::motion::head
