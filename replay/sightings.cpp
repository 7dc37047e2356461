#include "replay/sightings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "hal/record/playback.hpp"

namespace ttt::replay {
namespace {

using motion::Place;

/// Returns nothing for a place that only a later version knows.
std::optional<Place> place_named(const std::string& name) {
  for (const Place place : {motion::kRobotReference, motion::kVisitorReference, motion::kEmptyReference,
                            motion::kBarePatch, motion::kPlatform, motion::kRobotLandmark, motion::kVisitorLandmark,
                            motion::kTileLandmark, motion::kGapLandmark}) {
    if (place_name(place) == name) return place;
  }
  for (const game::Cell cell : game::kCells) {
    if (place_name(Place::of(cell)) == name) return Place::of(cell);
  }
  return std::nullopt;
}

Question question_at(std::size_t line, const std::vector<PhaseStart>& phases) {
  Question question = Question::kBoard;
  for (const PhaseStart& start : phases) {
    if (start.line < line) question = question_in(start.phase);
  }
  return question;
}

}  // namespace

std::string place_name(Place place) {
  switch (place.kind) {
    case Place::Kind::kNeutral:
      return "neutral";
    case Place::Kind::kPlatform:
      return "platform";
    case Place::Kind::kRobotReference:
      return "robot";
    case Place::Kind::kVisitorReference:
      return "visitor";
    case Place::Kind::kEmptyReference:
      return "empty";
    case Place::Kind::kBarePatch:
      return place == motion::kGapLandmark ? "gap" : "patch";
    case Place::Kind::kRobotLandmark:
      return place == motion::kTileLandmark ? "tile" : "robot_again";
    case Place::Kind::kVisitorLandmark:
      return "visitor_again";
    case Place::Kind::kCell:
      return fmt::format("c{}", place.index + 1);
    case Place::Kind::kSpare:
      break;
  }
  return fmt::format("spare{}", place.index + 1);
}

bool is_reference(Place place) {
  return place == motion::kRobotReference || place == motion::kVisitorReference || place == motion::kEmptyReference;
}

JsonObject seen_record(JsonObject record, const std::vector<motion::Sighting>& sightings, int times_lost) {
  std::vector<JsonObject> readings;
  readings.reserve(sightings.size());
  for (const auto& [place, light] : sightings)
    readings.push_back(
        JsonObject().set("place", place_name(place)).set("signal", light.signal).set("unrest", light.unrest));
  return std::move(record).set("times_lost", times_lost).set("readings", readings);
}

std::vector<Journey> journeys_in(const hal::record::Entry& entry) {
  constexpr std::size_t kMostReadings = 100;
  std::vector<Journey> journeys;
  for (const hal::record::Record& record : entry.records) {
    if (!record.is("seen")) continue;
    Journey journey{record.line, time_of(record), record.fields["times_lost"].as<int>()};
    for (const JsonValue& reading : record.fields["readings"].items(0, kMostReadings)) {
      if (const std::optional<Place> place = place_named(reading.text("place")))
        journey.sightings.push_back(
            {*place, {reading["signal"].as<std::int16_t>(), reading["unrest"].as<std::int16_t>()}});
    }
    journeys.push_back(std::move(journey));
  }
  return journeys;
}

Question question_in(controller::Phase phase) {
  if (phase <= controller::Phase::kScan) return Question::kBoard;
  return phase <= controller::Phase::kCarry ? Question::kPlatform : Question::kDrop;
}

std::vector<Pass> passes_of(const std::vector<Journey>& journeys, const std::vector<PhaseStart>& phases) {
  std::vector<Pass> passes;
  for (const Journey& journey : journeys) {
    const Question question = question_at(journey.line, phases);
    const auto continues = [&] { return !passes.empty() && passes.back().question == question; };
    for (const auto& [place, light] : journey.sightings) {
      if (!continues() || (is_reference(place) && !is_reference(passes.back().readings.back().place)))
        passes.push_back({question});
      passes.back().readings.push_back({place, light, journey.ended, journey.times_lost});
    }
    if (!continues()) continue;
    passes.back().times_lost_after = journey.times_lost;
    passes.back().readings.back().checked = journey.ended;
  }
  return passes;
}

}  // namespace ttt::replay
