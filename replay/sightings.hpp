#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/json_object.hpp"
#include "controller/result.hpp"
#include "hal/record/log_reader.hpp"
#include "motion/mechanism.hpp"

/// These types tie a turn's light readings to the places that they are of. Nothing here depends on how the head moved.
namespace ttt::replay {

/// This is what one journey of the sensor saw.
struct Journey {
  /// The journey's record stands on this line of the log.
  std::size_t line = 0;
  hal::Milliseconds ended{0};
  /// The head had lost its place this often in the turn by then.
  int times_lost = 0;
  std::vector<motion::Sighting> sightings;
};

/// Returns the name under which a place is stored, such as "robot", "platform" or "c5".
[[nodiscard]] std::string place_name(motion::Place place);
[[nodiscard]] bool is_reference(motion::Place place);

/// Adds the fields of a `seen` record to `record`.
[[nodiscard]] JsonObject seen_record(JsonObject record, const std::vector<motion::Sighting>& sightings, int times_lost);
/// Reads the `seen` records of a turn. Throws `log_damaged`.
[[nodiscard]] std::vector<Journey> journeys_in(const hal::record::Entry& entry);

/// A turn puts these three questions to its sensor, in this order.
enum class Question { kBoard, kPlatform, kDrop };

[[nodiscard]] Question question_in(controller::Phase phase);

struct PlacedReading {
  motion::Place place;
  hal::LightReading light;
  /// These two are those of its journey.
  hal::Milliseconds ended{0};
  int times_lost = 0;
  /// By this time the head had also made any check of its place that followed the journey.
  hal::Milliseconds checked = ended;
};

/// A pass holds the readings for one question, from one reading of the references up to the next. The first pass for
/// the platform or the drop may have no references of its own.
struct Pass {
  Question question = Question::kBoard;
  std::vector<PlacedReading> readings;
  /// The head had lost its place this often by the time that the next pass, or the next question, began.
  int times_lost_after = 0;
};

struct PhaseStart {
  controller::Phase phase;
  hal::Milliseconds time;
  std::size_t line;
};

[[nodiscard]] std::vector<Pass> passes_of(const std::vector<Journey>& journeys, const std::vector<PhaseStart>& phases);

}  // namespace ttt::replay
