#pragma once

#include <functional>
#include <vector>

#include "motion/mechanism.hpp"

namespace ttt::controller {

/// This is told what each journey of the sensor saw, and how often the head had lost its place by the end of it.
using SightingObserver = std::function<void(const std::vector<motion::Sighting>& sightings, int times_lost)>;

/// Passes every call on unchanged, and tells an observer of the readings.
class ObservedCarrier final : public motion::SensorCarrier {
 public:
  /// The observer may be empty.
  ObservedCarrier(motion::SensorCarrier& carrier, SightingObserver observer)
      : carrier_(carrier), observer_(std::move(observer)) {}

  void home(motion::Place place) override { carrier_.home(place); }
  [[nodiscard]] std::vector<motion::Sighting> look(const motion::Tour& tour) override;
  [[nodiscard]] std::vector<hal::LightReading> look_from_both_sides(game::Cell cell) override;
  [[nodiscard]] std::vector<hal::LightReading> drop_and_look(game::Cell cell) override;
  void check_place_and_park() override;
  void forget_place() override { carrier_.forget_place(); }
  [[nodiscard]] int times_lost() const override { return carrier_.times_lost(); }
  [[nodiscard]] std::string_view parts_that_keep_place() const override { return carrier_.parts_that_keep_place(); }

 private:
  void tell(const std::vector<motion::Sighting>& sightings) const;
  std::vector<hal::LightReading> told_of(game::Cell cell, std::vector<hal::LightReading> looks) const;

  motion::SensorCarrier& carrier_;
  SightingObserver observer_;
};

}  // namespace ttt::controller
