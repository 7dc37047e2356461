#include "controller/observed_carrier.hpp"

namespace ttt::controller {

void ObservedCarrier::tell(const std::vector<motion::Sighting>& sightings) const {
  if (observer_) observer_(sightings, carrier_.times_lost());
}

std::vector<motion::Sighting> ObservedCarrier::look(const motion::Tour& tour) {
  std::vector<motion::Sighting> sightings = carrier_.look(tour);
  tell(sightings);
  return sightings;
}

std::vector<hal::LightReading> ObservedCarrier::told_of(game::Cell cell, std::vector<hal::LightReading> looks) const {
  std::vector<motion::Sighting> sightings;
  sightings.reserve(looks.size());
  for (const hal::LightReading light : looks) sightings.push_back({motion::Place::of(cell), light});
  tell(sightings);
  return looks;
}

std::vector<hal::LightReading> ObservedCarrier::look_from_both_sides(game::Cell cell) {
  return told_of(cell, carrier_.look_from_both_sides(cell));
}

std::vector<hal::LightReading> ObservedCarrier::drop_and_look(game::Cell cell) {
  return told_of(cell, carrier_.drop_and_look(cell));
}

void ObservedCarrier::check_place_and_park() {
  carrier_.check_place_and_park();
  tell({});
}

}  // namespace ttt::controller
