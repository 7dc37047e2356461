#include "motion/pegs/rolling/plotter.hpp"

#include <algorithm>
#include <cstdlib>

#include "motion/pegs/faults.hpp"
#include "motion/pegs/rolling/trolley.hpp"
#include "motion/pegs/route.hpp"

namespace ttt::motion::pegs {
namespace {

constexpr Offset kDiagonallyOut{1, 1};
constexpr Offset kDiagonallyHome{-1, -1};

/// Turns each request about named places into the trolley's actions at stations.
class RollingPlotter final : public Mechanism {
 public:
  RollingPlotter(hal::Device& device, hal::Clock& clock, const Machine& machine, Procedure procedure)
      : trolley_(device, clock, machine, procedure), machine_(trolley_.machine()), layout_(machine_.layout) {}
  RollingPlotter(const RollingPlotter&) = delete;
  RollingPlotter& operator=(const RollingPlotter&) = delete;

  void connect() override { trolley_.connect(); }

  void home(Place place) override {
    go_to(place);
    overshot_platform_ = place == kPlatform && trolley_.slid(hal::kY);
  }

  void go_to(Place place) override { trolley_.go(machine_.station(place)).run(); }

  std::vector<Sighting> look(const Tour& tour) override {
    trolley_.empty_pliers();
    std::vector<TourStop> stops = in_quickest_order(tour);
    stops.insert(stops.end(), tour.in_order.begin(), tour.in_order.end());
    for (const TourStop& stop : stops) {
      const Station place = machine_.station(stop.place);
      stop.pace == Pace::kAtRest ? trolley_.stop_and_look_at(place) : trolley_.look_at(place);
    }
    if (tour.end_at) trolley_.go(machine_.station(*tour.end_at));

    std::vector<Sighting> sightings;
    for (const hal::LightReading light : trolley_.run()) sightings.push_back({stops.at(sightings.size()).place, light});
    return sightings;
  }

  std::vector<hal::LightReading> look_from_both_sides(game::Cell cell) override {
    // A head comes to rest past its peg, so coming from opposite sides puts the sensor on opposite parts of the piece.
    const Station place = layout_.cell(cell);
    for (const Offset side : {kDiagonallyOut, kDiagonallyHome}) {
      trolley_.go(machine_.within_reach(layout_.viewpoint(place) + side)).stop_and_look_at(place);
    }
    return trolley_.go_by_end_stops(layout_.neutral).run();
  }

  void put_back_and_park() override { trolley_.empty_pliers().go(layout_.neutral).run(); }

  void prepare_to_fetch() override {
    // A piece that was still held was put down where the head overshot the platform. Coming from the board, the head
    // overshoots the other way and the jaws might miss, so it approaches from the first side again.
    if (overshot_platform_ && trolley_.slid(hal::kY)) {
      trolley_.go(machine_.within_reach(layout_.platform + kDiagonallyHome));
    }
  }

  void fetch(Place destination) override {
    const Station target = machine_.station(destination);
    // Pliers that were left open need not open again. If a hand has put a piece into them, that one is played.
    if (!trolley_.pliers_left_open()) trolley_.empty_pliers();
    trolley_.go(layout_.platform).close();
    if (!trolley_.looks_on_the_move()) trolley_.go(before_diagonal(target));
    trolley_.go(target).run();
  }

  void drop_and_park() override {
    trolley_.open().go(layout_.neutral).run();
    keep_pliers_open();
  }

  std::vector<hal::LightReading> drop_and_look(game::Cell cell) override {
    // The sensor is on the head, so it would confirm a piece that a pushed head had dropped in the wrong place. The
    // count to the end stops rules out whole pegs, and the time back to a peg that the trolley had slid off rules out
    // the rest.
    const bool slid = trolley_.slid(hal::kY);
    trolley_.open().look_at(layout_.cell(cell));
    slid ? trolley_.go(machine_.within_reach(trolley_.destination() + kDiagonallyHome))
         : trolley_.go_by_end_stops(layout_.neutral);
    std::vector<hal::LightReading> light = trolley_.run();
    if (slid) check_place_and_park();
    keep_pliers_open();
    return light;
  }

  void check_place_and_park() override { trolley_.go_by_end_stops(layout_.neutral).run(); }
  void forget_place() override { trolley_.forget_place(); }
  [[nodiscard]] int times_lost() const override { return trolley_.recoveries(); }
  [[nodiscard]] bool knows_its_place() const override { return trolley_.position().has_value(); }
  [[nodiscard]] std::string_view parts_that_keep_place() const override { return kPartsThatKeepPlace; }

  void require_room_to_jog(JogSteps steps) const override { require_pegs(machine_, jog_target(steps)); }

  void jog(JogSteps steps) override {
    require_room_to_jog(steps);
    trolley_.go(jog_target(steps)).run();
  }

  [[nodiscard]] std::optional<JogSteps> jog_position() const override {
    const std::optional<Station> at = trolley_.position();
    return at ? std::optional(JogSteps{at->x, at->y}) : std::nullopt;
  }

  void open_pliers() override { trolley_.open().run(); }
  void close_pliers() override { trolley_.close().run(); }

 private:
  /// On a dying battery a stroke can drop the piece and yet not get halfway, so that the rubber band shuts the jaws.
  void keep_pliers_open() {
    if (trolley_.sluggish()) trolley_.open().open().run();
  }

  /// A head that stops for its look at the drop rests a little past the cell, on the side that its sensor came from. A
  /// piece that was lost just short of the cell along that same line would fill the sensor's spot. So a carry that is
  /// longer along the sensor's line ends on a diagonal, and this returns where that begins.
  [[nodiscard]] Station before_diagonal(Station target) const {
    const Offset way = target - layout_.platform;
    const bool along_sensor =
        layout_.sensor_offset.y == 0 ? std::abs(way.x) > std::abs(way.y) : std::abs(way.y) > std::abs(way.x);
    return along_sensor ? target - std::min(std::abs(way.x), std::abs(way.y)) * Heading::of(way) : target;
  }

  [[nodiscard]] Station jog_target(JogSteps steps) const { return trolley_.destination() + Offset{steps.x, steps.y}; }
  [[nodiscard]] Station viewpoint(Place place) const { return layout_.viewpoint(machine_.station(place)); }

  [[nodiscard]] std::vector<TourStop> in_quickest_order(const Tour& tour) const {
    std::vector<Station> viewpoints;
    viewpoints.reserve(tour.in_any_order.size());
    for (const TourStop& stop : tour.in_any_order) viewpoints.push_back(viewpoint(stop.place));
    const Place next = tour.in_order.empty() ? tour.next_look.value_or(kPlatform) : tour.in_order.front().place;

    std::vector<TourStop> stops;
    for (const std::size_t index :
         shortest_route(machine_, trolley_.procedure(), trolley_.destination(), viewpoints, viewpoint(next))) {
      stops.push_back(tour.in_any_order[index]);
    }
    return stops;
  }

  Trolley trolley_;
  const Machine& machine_;
  const Layout& layout_;
  /// Whether the trolley slid off the platform's peg when it first came there from the end stop.
  bool overshot_platform_ = false;
};

}  // namespace

std::unique_ptr<Mechanism> make_rolling_plotter(hal::Device& device, hal::Clock& clock, const Machine& machine,
                                                Procedure procedure) {
  return std::make_unique<RollingPlotter>(device, clock, machine, procedure);
}

}  // namespace ttt::motion::pegs
