#include "replay/recorded_carrier.hpp"

#include <algorithm>

#include "controller/time_limited_device.hpp"

namespace ttt::replay {
namespace {

motion::Place reference_of(motion::Place landmark) {
  if (landmark == motion::kRobotLandmark || landmark == motion::kTileLandmark) return motion::kRobotReference;
  if (landmark == motion::kVisitorLandmark) return motion::kVisitorReference;
  if (landmark == motion::kGapLandmark) return motion::kEmptyReference;
  throw NeverRead{landmark};
}

}  // namespace

void RecordedCarrier::turn_to(Question question) {
  const auto first = std::ranges::find(passes_, question, &Pass::question);
  enter({first, std::find_if(first, passes_.end(), [&](const Pass& pass) { return pass.question != question; })});
}

hal::Milliseconds RecordedCarrier::time_left() const {
  return ahead_.size() > 1 ? hal::Milliseconds::max() : controller::TimeLimitedDevice::kLatestEnd - now_;
}

void RecordedCarrier::enter(std::span<const Pass> ahead) {
  ahead_ = ahead;
  given_.assign(ahead.empty() ? 0 : ahead.front().readings.size(), false);
  past_references_ = !ahead.empty() && !is_reference(ahead.front().readings.front().place);
}

const PlacedReading& RecordedCarrier::take(motion::Place place) {
  if (ahead_.empty()) throw NeverRead{place};
  if (is_reference(place) && past_references_ && ahead_.size() > 1) enter(ahead_.subspan(1));
  const Pass& pass = ahead_.front();

  std::optional<std::size_t> found;
  for (std::size_t at = 0; at < pass.readings.size() && (!found || given_[*found]); ++at) {
    if (pass.readings[at].place == place) found = at;
  }
  if (!found) return stand_in_for(place);
  repeated_ = repeated_ || given_[*found];
  given_[*found] = true;
  past_references_ = past_references_ || !is_reference(place);
  times_lost_ = std::max(times_lost_, is_reference(place) ? pass.readings[*found].times_lost : pass.times_lost_after);
  now_ = std::max(now_, pass.readings[*found].checked);
  return pass.readings[*found];
}

const PlacedReading& RecordedCarrier::stand_in_for(motion::Place landmark) {
  const motion::Place reference = reference_of(landmark);
  const std::vector<PlacedReading>& readings = ahead_.front().readings;
  const auto last = std::ranges::find(readings.rbegin(), readings.rend(), reference, &PlacedReading::place);
  if (last == readings.rend()) throw NeverRead{landmark};
  repeated_ = true;
  return *last;
}

std::vector<motion::Sighting> RecordedCarrier::look(const motion::Tour& tour) {
  std::vector<std::pair<const PlacedReading*, motion::Place>> taken;
  taken.reserve(tour.in_any_order.size() + tour.in_order.size());
  for (const motion::TourStop& stop : tour.in_any_order) taken.emplace_back(&take(stop.place), stop.place);
  // A reading on the move is coloured by the one before it, so the recorded order is kept.
  std::ranges::sort(taken, {}, [](const auto& one) { return one.first; });
  for (const motion::TourStop& stop : tour.in_order) taken.emplace_back(&take(stop.place), stop.place);

  std::vector<motion::Sighting> sightings;
  sightings.reserve(taken.size());
  for (const auto& [reading, place] : taken) sightings.push_back({place, reading->light});
  return sightings;
}

std::vector<hal::LightReading> RecordedCarrier::take_looks(game::Cell cell, std::size_t count) {
  std::vector<hal::LightReading> looks(count);
  for (hal::LightReading& look : looks) look = take(motion::Place::of(cell)).light;
  return looks;
}

std::vector<hal::LightReading> RecordedCarrier::look_from_both_sides(game::Cell cell) {
  return take_looks(cell, reads_in_passing_ ? 2 : 4);
}

std::vector<hal::LightReading> RecordedCarrier::drop_and_look(game::Cell cell) {
  return take_looks(cell, reads_in_passing_ ? 1 : 2);
}

}  // namespace ttt::replay
