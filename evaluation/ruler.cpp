#include "evaluation/ruler.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "motion/topics.hpp"

namespace ttt::evaluation {
namespace {

namespace topics = motion::topics;

struct NamedPlace {
  std::string topic;
  std::string words;
  sim::Point centre;
};

std::vector<NamedPlace> named_places(const sim::PlantSpec& spec) {
  std::vector<NamedPlace> places{
      {std::string(topics::kWayToPlatform), "the platform", spec.platform},
      {std::string(topics::kWayToRobotReference), "the robot's reference", spec.robot_reference},
      {std::string(topics::kWayToVisitorReference), "the visitor's reference", spec.visitor_reference},
      {std::string(topics::kWayToEmptyReference), "the empty reference", spec.empty_reference}};
  for (const game::Cell cell : game::kCells) {
    places.push_back(
        {fmt::format("{}{}", topics::kWayToCell, cell.number), fmt::format("cell {}", cell.number), spec.centre(cell)});
  }
  return places;
}

std::string what_is_at(sim::Point point, const sim::PlantSpec& spec) {
  for (const NamedPlace& place : named_places(spec)) {
    if (sim::distance_mm(point, place.centre) < sim::kPieceMm * 3 / 8) return place.words;
  }
  return "no station";
}

std::string rails_with_end_stops(const sim::PlantSpec& spec) {
  if (spec.axes[hal::kX].end_stops) return spec.axes[hal::kY].end_stops ? "both" : "x";
  return spec.axes[hal::kY].end_stops ? "y" : "none";
}

std::string count_pegs(const sim::Plant& plant, hal::Motor axis) {
  const sim::Carriage& carriage = plant.carriage(axis);
  const double reach_mm = carriage.position_mm() + plant.spec().axes[axis].peg_width_mm / 2;
  const std::vector<double>& pegs = carriage.peg_centres_mm();
  return fmt::format("{} {}", pegs.size(), std::ranges::count_if(pegs, [&](double peg) { return peg <= reach_mm; }));
}

bool piece_under_pliers(const sim::Plant& plant) {
  return std::ranges::any_of(plant.pieces().lying(), [&](const sim::LoosePiece& piece) {
    return !piece.on_platform && sim::distance_mm(piece.centre, plant.grip_point()) <= sim::kPieceMm / 2;
  });
}

bool pliers_shut(const sim::Plant& plant) { return plant.jaws() <= 0.5; }

}  // namespace

Ruler::Ruler(const sim::Plant& plant, double error_mm, Seed seed)
    : plant_(plant), error_mm_(error_mm), random_(seed), mark_(plant.grip_point()) {}

std::string Ruler::lengths(double first_mm, double second_mm) {
  const auto measure = [&](double true_mm) {
    const int least = static_cast<int>(std::ceil(true_mm - error_mm_));
    return least + random_.below(static_cast<int>(std::floor(true_mm + error_mm_)) - least + 1);
  };
  const auto first = measure(first_mm);
  return fmt::format("{} {}", first, measure(second_mm));
}

std::vector<Ruler::Measurement> Ruler::read_all() {
  const sim::PlantSpec& spec = plant_.spec();
  const sim::Point grip = plant_.grip_point();
  std::vector<Measurement> all;
  const auto add = [&](std::string_view topic, std::string words, std::string answer) {
    all.push_back({std::string(topic), std::move(words), std::move(answer)});
  };

  add(topics::kEndStops, "rails with end stops", rails_with_end_stops(spec));
  std::array<double, hal::kAxisCount> spans_mm{};
  for (const hal::Motor axis : hal::kAxes) {
    const bool is_x = axis == hal::kX;
    const std::string letter = is_x ? "X" : "Y";
    const std::vector<double>& pegs = plant_.carriage(axis).peg_centres_mm();
    const double length_mm = spec.axes[axis].length_mm;
    add(is_x ? topics::kXPegs : topics::kYPegs, letter + " pegs: all, and those reached", count_pegs(plant_, axis));
    add(is_x ? topics::kXOverhang : topics::kYOverhang, letter + " travel beyond the first and last peg",
        lengths(pegs.front(), length_mm - pegs.back()));
    add(is_x ? topics::kXAtHome : topics::kYAtHome, letter + " carriage nearer the home end",
        plant_.carriage(axis).position_mm() < length_mm / 2 ? "y" : "n");
    spans_mm[axis] = pegs.back() - pegs.front();
  }
  add(topics::kPegSpans, "first peg to last, on X and Y", lengths(spans_mm[hal::kX], spans_mm[hal::kY]));
  add(topics::kPliersShut, "pliers shut", pliers_shut(plant_) ? "y" : "n");
  add(topics::kPieceCarried, "a piece lies under the pliers", piece_under_pliers(plant_) ? "y" : "n");
  add(topics::kWayMoved, "way from the mark", way(mark_, grip));
  add(topics::kWayToSensor, "way to the sensor", way(grip, plant_.sensor_point()));
  add(topics::kWayToNeutral, "way to the neutral place", way(grip, spec.start));
  for (const NamedPlace& place : named_places(spec)) add(place.topic, "way to " + place.words, way(grip, place.centre));
  return all;
}

std::optional<std::string> Ruler::read(std::string_view topic) {
  const std::vector<Measurement> all = read_all();
  const auto found = std::ranges::find(all, topic, &Measurement::topic);
  return found == all.end() ? std::nullopt : std::optional(found->answer);
}

std::string describe_head(const sim::Plant& plant) {
  if (plant.fallen()) return "head has fallen off its rail";
  const sim::Point grip = plant.grip_point();
  return fmt::format("grip is {}, over {}, {:.0f} mm from the left and {:.0f} from the top; the sensor is over {}",
                     pliers_shut(plant) ? "shut" : "open", what_is_at(grip, plant.spec()), grip.x, grip.y,
                     what_is_at(plant.sensor_point(), plant.spec()));
}

}  // namespace ttt::evaluation
