#include "evaluation/drawn_robot.hpp"

#include <algorithm>
#include <vector>

#include "hal/core/leg.hpp"

namespace ttt::evaluation {
namespace {

/// The neutral place and the first peg are this far from the home end, and no stop is nearer to either end.
constexpr int kRailMarginMm = 16;
/// This much stays free between the platform, the references and the board.
constexpr int kClearanceMm = 8;
/// A switch's lever needs this gap to drop between two pegs.
constexpr double kLeastPegGapMm = 4;
constexpr int kLeastContrast = 40;

int whole(Random& random, int least, int most) { return least + random.below(most - least + 1); }
double hundredths(Random& random, int least, int most) { return whole(random, least, most) / 100.0; }
double along(sim::Point point, hal::Motor axis) { return axis == hal::kX ? point.x : point.y; }

/// A rectangle of the table that something takes up.
struct Footprint {
  sim::Point centre;
  sim::Point size;

  [[nodiscard]] bool crowds(const Footprint& other) const {
    return std::abs(centre.x - other.centre.x) < (size.x + other.size.x) / 2 + kClearanceMm &&
           std::abs(centre.y - other.centre.y) < (size.y + other.size.y) / 2 + kClearanceMm;
  }
};

/// The board lies furthest from home. The platform and the references lie anywhere to its left or above it.
void draw_places(sim::PlantSpec& spec, Random& random) {
  const double offset_mm = (random.chance(0.5) ? 1 : -1) * whole(random, 16, 40);
  spec.sensor_offset = random.chance(0.5) ? sim::Point{offset_mm, 0} : sim::Point{0, offset_mm};
  const auto nearest = [](double offset) { return kRailMarginMm + static_cast<int>(std::max(offset, 0.0)); };
  const int least_x = nearest(spec.sensor_offset.x);
  const int least_y = nearest(spec.sensor_offset.y);

  const int pitch = whole(random, 48, 72);
  const int left = least_x + pitch / 2 + whole(random, 36, 64);
  const int top = least_y + pitch / 2 + whole(random, 36, 64);
  for (int line = 0; line < 3; ++line) {
    spec.columns_mm.at(static_cast<std::size_t>(line)) = left + line * pitch;
    spec.rows_mm.at(static_cast<std::size_t>(line)) = top + line * pitch;
  }

  spec.start = {kRailMarginMm, kRailMarginMm};
  const sim::Point piece{sim::kPieceMm, sim::kPieceMm};
  std::vector<Footprint> taken{{spec.centre({5}), {3.0 * pitch, 3.0 * pitch}}, {spec.start, {16, 16}}};
  const auto free_place = [&](sim::Point size) {
    for (;;) {
      const Footprint tried{
          {1.0 * whole(random, least_x, left + 2 * pitch), 1.0 * whole(random, least_y, top + 2 * pitch)}, size};
      if (std::ranges::none_of(taken, [&](const Footprint& other) { return tried.crowds(other); })) {
        return taken.emplace_back(tried).centre;
      }
    }
  };
  spec.platform = free_place(sim::kPlatformMm);
  spec.robot_reference = free_place(piece);
  spec.visitor_reference = free_place(piece);
  spec.empty_reference = free_place(piece);
}

/// Returns where the carriage must stop, with the places of the grip before those of the sensor.
std::vector<double> stops_along(const sim::PlantSpec& spec, hal::Motor axis) {
  const std::array<double, 3>& lines = axis == hal::kX ? spec.columns_mm : spec.rows_mm;
  std::vector<double> stops{along(spec.start, axis), along(spec.platform, axis), lines[0], lines[1], lines[2]};
  for (const double seen : {lines[0], lines[1], lines[2], along(spec.platform, axis), along(spec.robot_reference, axis),
                            along(spec.visitor_reference, axis), along(spec.empty_reference, axis)}) {
    stops.push_back(seen - along(spec.sensor_offset, axis));
  }
  return stops;
}

/// A stop that leaves no room for a peg of its own shares its neighbour's.
std::vector<double> peg_for_each(const std::vector<double>& stops, double width_mm) {
  std::vector<double> pegs;
  for (const double stop : stops) {
    const auto in_the_way = [&](double peg) { return std::abs(peg - stop) < width_mm + kLeastPegGapMm; };
    if (std::ranges::none_of(pegs, in_the_way)) pegs.push_back(stop);
  }
  std::ranges::sort(pegs);
  return pegs;
}

std::vector<double> pegs_up_to(double pitch_mm, double furthest_mm) {
  std::vector<double> pegs{kRailMarginMm};
  while (pegs.back() < furthest_mm) pegs.push_back(pegs.back() + pitch_mm);
  return pegs;
}

sim::AxisSpec draw_axis(const std::vector<double>& stops, Random& random) {
  sim::AxisSpec axis;
  const double furthest_mm = std::ranges::max(stops);
  axis.peg_width_mm = whole(random, 6, 12);
  axis.pegs_mm =
      random.chance(0.5) ? pegs_up_to(whole(random, 24, 48), furthest_mm) : peg_for_each(stops, axis.peg_width_mm);
  axis.length_mm = std::max(furthest_mm, axis.pegs_mm.back()) + whole(random, kRailMarginMm, 2 * kRailMarginMm);
  axis.top_speed_mm_per_s = whole(random, 50, 250);
  axis.driven_ms = whole(random, 30, 150);
  axis.braked_ms = whole(random, 15, 120);
  axis.bounce_ms = whole(random, 0, 12);
  axis.backlash_mm = hundredths(random, 0, 200);
  axis.reversed = random.chance(0.5);
  return axis;
}

void draw_colours(sim::LightSpec& light, Random& random) {
  const auto raw = [&] { return whole(random, 660, 880); };
  const auto apart = [](double one, double other) { return std::abs(one - other) >= kLeastContrast; };
  for (bool distinct = false; !distinct;) {
    light.robot = raw();
    light.visitor = raw();
    light.empty = raw();
    light.platform = raw();
    distinct = apart(light.robot, light.visitor) && apart(light.robot, light.empty) &&
               apart(light.visitor, light.empty) && apart(light.robot, *light.platform);
  }
}

sim::LightSpec draw_light(Random& random) {
  sim::LightSpec light;
  draw_colours(light, random);
  light.platform_gain = hundredths(random, 100, 150);
  light.noise = hundredths(random, 200, 1000);
  light.always_on = random.chance(0.5);
  light.room = whole(random, 10, light.always_on ? 25 : 120);
  light.flicker_fraction = hundredths(random, 0, 40);
  light.flicker_hz = random.chance(0.5) ? 100 : 120;
  light.spot_mm = whole(random, 6, 20);
  light.lag_ms = whole(random, 0, 25);
  light.warm_up_ms = whole(random, 5, 150);
  return light;
}

}  // namespace

sim::PlantSpec draw_robot(Seed seed) {
  Random random(seed);
  sim::PlantSpec spec;
  draw_places(spec, random);
  const bool end_stops = !random.chance(0.1);
  for (const hal::Motor axis : hal::kAxes) {
    spec.axes[axis] = draw_axis(stops_along(spec, axis), random);
    spec.axes[axis].end_stops = end_stops;
  }
  spec.light = draw_light(random);
  spec.stroke_ms = whole(random, 200, 700);
  return spec;
}

}  // namespace ttt::evaluation
