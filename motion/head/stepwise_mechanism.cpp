#include <algorithm>
#include <cmath>

#include "motion/head/route.hpp"

namespace ttt::motion::head {
namespace {

bool reads_only_references(const Tour& tour) {
  return tour.in_order.empty() && std::ranges::all_of(tour.in_any_order, [](const TourStop& stop) {
           return stop.place == kRobotReference || stop.place == kVisitorReference || stop.place == kEmptyReference;
         });
}

/// Turns each request about named places into the driver's moves to points.
class StepwiseMechanism final : public Mechanism {
 public:
  StepwiseMechanism(hal::Device& device, std::unique_ptr<Driver> driver, Procedure procedure)
      : device_(device), driver_(std::move(driver)), machine_(driver_->machine()), procedure_(procedure) {}

  void connect() override { device_.connect(); }
  void home(Place place) override { go_to(place); }
  void go_to(Place place) override { driver_->go(machine_.point(place)); }

  std::vector<Sighting> look(const Tour& tour) override {
    // A head that may not have got home must find the references before it puts back a piece that it may still hold.
    const bool pliers_can_wait = !machine_.feels_its_home() && machine_.has_own_light() && reads_only_references(tour);
    if (!pliers_can_wait) empty_pliers();
    std::vector<Sighting> sightings;
    for (const Place place : in_quickest_order(tour)) {
      sightings.push_back({place, driver_->look_from(machine_.viewpoint(place))});
    }
    if (tour.end_at) go_to(*tour.end_at);
    return sightings;
  }

  std::vector<hal::LightReading> look_from_both_sides(game::Cell cell) override {
    return look_around(cell, {{kSideMm, 0}, {0, kSideMm}, {-kSideMm, 0}, {0, -kSideMm}});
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
    driver_->go_surely(machine_.point(destination));
  }

  std::optional<hal::LightReading> carry_and_look(Point point) override { return driver_->look_from(point); }

  void drop_and_park() override {
    open_pliers();
    park();
    keep_pliers_open();
  }

  std::vector<hal::LightReading> drop_and_look(game::Cell cell) override {
    open_pliers();
    // A piece that was lost on the way lies along the way, so the two looks do too.
    const Point way = machine_.point(Place::of(cell)) - machine_.point(kPlatform);
    const Point side{std::copysign(kSideMm, way.x_mm), std::copysign(kSideMm, way.y_mm)};
    std::vector<hal::LightReading> looks = look_around(cell, {side, Point() - side});
    keep_pliers_open();
    return looks;
  }

  void check_place_and_park() override { driver_->go_by_check(machine_.point(kNeutral)); }
  void forget_place() override { driver_->forget_place(); }
  [[nodiscard]] int times_lost() const override { return driver_->recoveries(); }
  [[nodiscard]] bool knows_its_place() const override { return driver_->position().has_value(); }
  [[nodiscard]] std::string_view parts_that_keep_place() const override { return driver_->parts_that_keep_place(); }

  void require_room_to_jog(JogSteps steps) const override {
    static_cast<void>(machine_.jog_target(driver_->destination(), steps));
  }

  void jog(JogSteps steps) override { driver_->go(machine_.jog_target(driver_->destination(), steps)); }

  [[nodiscard]] std::optional<JogSteps> jog_position() const override {
    return knows_its_place() ? std::optional(machine_.jog_steps_to(driver_->destination())) : std::nullopt;
  }

  void open_pliers() override {
    driver_->stroke(true);
    pliers_open_ = true;
  }

  void close_pliers() override {
    pliers_open_ = false;
    driver_->stroke(false);
  }

 private:
  std::vector<hal::LightReading> look_around(game::Cell cell, std::initializer_list<Point> sides) {
    empty_pliers();
    std::vector<hal::LightReading> looks;
    for (const Point side : sides) {
      looks.push_back(driver_->look_from(machine_.grip_to_see(machine_.point(Place::of(cell)) + side)));
    }
    check_place_and_park();
    return looks;
  }

  /// On a dying battery a stroke can drop the piece and yet not get halfway, so that the rubber band shuts the jaws.
  void keep_pliers_open() {
    if (driver_->sluggish()) open_pliers();
  }

  /// A turn may begin with a piece still held, which belongs on the platform.
  void empty_pliers() {
    if (pliers_open_) return;
    go_to(kPlatform);
    open_pliers();
  }

  [[nodiscard]] std::vector<Place> in_quickest_order(const Tour& tour) const {
    std::vector<Point> viewpoints;
    viewpoints.reserve(tour.in_any_order.size());
    for (const TourStop& stop : tour.in_any_order) viewpoints.push_back(machine_.viewpoint(stop.place));
    const Place next = tour.in_order.empty() ? tour.next_look.value_or(kPlatform) : tour.in_order.front().place;

    std::vector<Place> places;
    for (const std::size_t index :
         shortest_route(machine_, procedure_, driver_->destination(), viewpoints, machine_.viewpoint(next))) {
      places.push_back(tour.in_any_order[index].place);
    }
    for (const TourStop& stop : tour.in_order) places.push_back(stop.place);
    return places;
  }

  hal::Device& device_;
  std::unique_ptr<Driver> driver_;
  const Machine& machine_;
  Procedure procedure_;
  bool pliers_open_ = false;
};

}  // namespace

std::unique_ptr<Mechanism> Machine::make(hal::Device& device, hal::Clock& clock, Procedure procedure) const {
  return std::make_unique<StepwiseMechanism>(device, make_driver(device, clock, procedure), procedure);
}

}  // namespace ttt::motion::head
