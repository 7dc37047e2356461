#include "motion/pegs/stepwise/plotter.hpp"

#include <algorithm>

#include "motion/pegs/faults.hpp"
#include "motion/pegs/route.hpp"
#include "motion/pegs/stepwise/stepper.hpp"

namespace ttt::motion::pegs {
namespace {

/// Turns each request about named places into the stepper's moves to points.
class StepwisePlotter final : public Mechanism {
 public:
  StepwisePlotter(hal::Device& device, hal::Clock& clock, const Machine& machine, Procedure procedure)
      : device_(device),
        stepper_(device, clock, machine, procedure),
        machine_(stepper_.machine()),
        procedure_(procedure) {}
  StepwisePlotter(const StepwisePlotter&) = delete;
  StepwisePlotter& operator=(const StepwisePlotter&) = delete;

  void connect() override { device_.connect(); }
  void home(Place place) override { go_to(place); }
  void go_to(Place place) override { stepper_.go(machine_.point(place)); }

  std::vector<Sighting> look(const Tour& tour) override {
    empty_pliers();
    std::vector<Sighting> sightings;
    for (const Place place : in_quickest_order(tour)) {
      sightings.push_back({place, stepper_.look_from(machine_.viewpoint(place))});
    }
    if (tour.end_at) go_to(*tour.end_at);
    return sightings;
  }

  std::vector<hal::LightReading> look_from_both_sides(game::Cell cell) override {
    empty_pliers();
    // A piece that was lost on the way lies along the way, so the two looks do too.
    const Point way = machine_.point(Place::of(cell)) - machine_.point(kPlatform);
    const Point side{std::copysign(kSideMm, way.x_mm), std::copysign(kSideMm, way.y_mm)};
    const Point middle = machine_.viewpoint(Place::of(cell));
    std::vector<hal::LightReading> looks{stepper_.look_from(middle + side), stepper_.look_from(middle - side)};
    check_place_and_park();
    return looks;
  }

  void put_back_and_park() override {
    empty_pliers();
    park();
  }

  void prepare_to_fetch() override {}

  void fetch(Place destination) override {
    empty_pliers();
    go_to(kPlatform);
    close_pliers();
    stepper_.go_surely(machine_.point(destination));
  }

  void drop_and_park() override {
    open_pliers();
    park();
  }

  std::vector<hal::LightReading> drop_and_look(game::Cell cell) override {
    open_pliers();
    return look_from_both_sides(cell);
  }

  void check_place_and_park() override { stepper_.go_by_check(machine_.point(kNeutral)); }
  void forget_place() override { stepper_.forget_place(); }
  [[nodiscard]] int times_lost() const override { return stepper_.recoveries(); }
  [[nodiscard]] bool knows_its_place() const override { return stepper_.position().has_value(); }
  [[nodiscard]] std::string_view parts_that_keep_place() const override { return kPartsThatKeepPlace; }

  void require_room_to_jog(JogSteps steps) const override { require_pegs(machine_, jog_target(steps)); }

  void jog(JogSteps steps) override {
    require_room_to_jog(steps);
    // An axis that is not jogged stays where it is, even between two pegs.
    const Point from = stepper_.destination();
    const Point peg = machine_.point(jog_target(steps));
    stepper_.go({steps.x == 0 ? from.x_mm : peg.x_mm, steps.y == 0 ? from.y_mm : peg.y_mm});
  }

  [[nodiscard]] std::optional<JogSteps> jog_position() const override {
    const Station at = jog_target({});
    return knows_its_place() ? std::optional(JogSteps{at.x, at.y}) : std::nullopt;
  }

  void open_pliers() override {
    stepper_.stroke(true);
    pliers_open_ = true;
  }

  void close_pliers() override {
    pliers_open_ = false;
    stepper_.stroke(false);
  }

 private:
  /// A turn may begin with a piece still held, which belongs on the platform.
  void empty_pliers() {
    if (pliers_open_) return;
    go_to(kPlatform);
    open_pliers();
  }

  [[nodiscard]] Station jog_target(JogSteps steps) const {
    const Point from = stepper_.destination();
    return {machine_.axes[hal::kX].nearest_peg(from.x_mm) + steps.x,
            machine_.axes[hal::kY].nearest_peg(from.y_mm) + steps.y};
  }

  [[nodiscard]] std::vector<Place> in_quickest_order(const Tour& tour) const {
    std::vector<Point> viewpoints;
    viewpoints.reserve(tour.in_any_order.size());
    for (const TourStop& stop : tour.in_any_order) viewpoints.push_back(machine_.viewpoint(stop.place));
    const Place next = tour.in_order.empty() ? tour.next_look.value_or(kPlatform) : tour.in_order.front().place;

    std::vector<Place> places;
    for (const std::size_t index :
         shortest_route(machine_, procedure_, stepper_.destination(), viewpoints, machine_.viewpoint(next))) {
      places.push_back(tour.in_any_order[index].place);
    }
    for (const TourStop& stop : tour.in_order) places.push_back(stop.place);
    return places;
  }

  hal::Device& device_;
  Stepper stepper_;
  const Machine& machine_;
  Procedure procedure_;
  bool pliers_open_ = false;
};

}  // namespace

std::unique_ptr<Mechanism> make_stepwise_plotter(hal::Device& device, hal::Clock& clock, const Machine& machine,
                                                 Procedure procedure) {
  return std::make_unique<StepwisePlotter>(device, clock, machine, procedure);
}

}  // namespace ttt::motion::pegs
