#include "replay/first_release.hpp"

#include <fmt/core.h>

#include <array>
#include <optional>

namespace ttt::replay {
namespace {

/// A station is counted in pegs along X and along Y.
using Pegs = std::array<int, 2>;

/// Says which place the sensor is over while the grip is at a station.
class ReleasedLayout {
 public:
  explicit ReleasedLayout(const std::map<std::string, std::string>& config) {
    // A TOML list of whole numbers is JSON as well.
    const auto list = [&](const std::string& name, std::vector<int> numbers) {
      const auto found = config.find(fmt::format("layout.{}_pegs", name));
      if (found == config.end()) return numbers;
      const JsonValue parsed = JsonValue::parse(fmt::format(R"({{"{}":{}}})", name, found->second), "The layout");
      const std::vector<JsonValue> items = parsed[name].items(numbers.size(), numbers.size());
      for (std::size_t at = 0; at < items.size(); ++at) numbers[at] = items[at].as<std::int16_t>();
      return numbers;
    };
    const std::vector<int> sensor = list("sensor_offset", {1, 0});
    const auto add = [&](motion::Place place, const std::vector<int>& pegs) {
      viewpoints_.emplace_back(place, Pegs{pegs[0] - sensor[0], pegs[1] - sensor[1]});
    };
    add(motion::kRobotReference, list("robot_reference", {1, 3}));
    add(motion::kVisitorReference, list("visitor_reference", {1, 5}));
    add(motion::kEmptyReference, list("empty_reference", {1, 7}));
    add(motion::kPlatform, list("platform", {1, 1}));
    const std::vector<int> columns = list("column", {3, 5, 7});
    const std::vector<int> rows = list("row", {3, 5, 7});
    for (const game::Cell cell : game::kCells)
      add(motion::Place::of(cell), {columns[cell.index() % 3], rows[cell.index() / 3]});
    add(motion::kBarePatch, list("bare_patch", {2, 2}));
  }

  /// The bare patch may share its station with the empty reference, and is then known by following a cell.
  [[nodiscard]] std::optional<motion::Place> seen_from(Pegs station, bool patch_is_due) const {
    if (patch_is_due && station == viewpoints_.back().second) return motion::kBarePatch;
    for (const auto& [place, viewpoint] : viewpoints_) {
      if (viewpoint == station) return place;
    }
    return std::nullopt;
  }

 private:
  std::vector<std::pair<motion::Place, Pegs>> viewpoints_;
};

/// Moves `station` through the steps of a leg, and returns the stations at which it looked.
std::vector<Pegs> follow_leg(const JsonValue& leg, Pegs& station) {
  constexpr std::size_t kMostStepsThen = 16;
  std::vector<Pegs> looked;
  for (const JsonValue& step : leg["steps"].items(0, kMostStepsThen)) {
    const std::vector<JsonValue> pegs = step["pegs"].items(2, 2);
    for (std::size_t axis = 0; axis < 2; ++axis) {
      const auto count = static_cast<int>(pegs[axis].whole(-128, 127));
      if (step["do"].is("travel")) station[axis] += count;
      if (step["do"].is("home") && count >= 0) station[axis] = count;
    }
    if (step.flag("look")) looked.push_back(station);
  }
  return looked;
}

}  // namespace

std::vector<Journey> journeys_from_legs(const std::vector<hal::record::Call>& calls,
                                        const std::map<std::string, std::string>& config, std::string_view code) {
  constexpr std::size_t kMostLooksThen = 12;
  const ReleasedLayout layout(config);
  std::vector<Journey> journeys;
  Pegs station{};
  int times_lost = 0;
  bool after_cell = false;
  bool chosen = false;
  for (std::size_t at = 0; at < calls.size(); ++at) {
    const hal::record::Call& call = calls[at];
    chosen = chosen || call.name == "choose";
    if (call.name != "drive" || call.error) continue;
    const std::vector<Pegs> looked = follow_leg(call.with, station);
    const std::vector<JsonValue> looks = call.gave["looks"].items(0, kMostLooksThen);

    // After a leg that it did not trust, the planner slept and homed again, or else it gave up and stopped.
    const std::string_view next = at + 1 < calls.size() ? std::string_view(calls[at + 1].name) : "";
    const bool trusted = call.gave["end"].is("done") && looks.size() == looked.size() && next != "sleep" &&
                         (next != "stop" || code != "peg_miscount");
    Journey journey{call.line, call.ended, trusted ? times_lost : ++times_lost};
    for (std::size_t look = 0; trusted && look < looks.size(); ++look) {
      const std::optional<motion::Place> place = layout.seen_from(looked[look], after_cell && !chosen);
      if (!place) return {};
      after_cell = place->kind == motion::Place::Kind::kCell;
      journey.sightings.push_back(
          {*place, {looks[look]["signal"].as<std::int16_t>(), looks[look]["unrest"].as<std::int16_t>()}});
    }
    journeys.push_back(std::move(journey));
  }
  return journeys;
}

}  // namespace ttt::replay
