#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "controller/sensor_build.hpp"
#include "motion/mechanism.hpp"
#include "vision/light/classify.hpp"

namespace ttt::controller {

/// A fading sensor makes one thing look like a darker one. A scan is void if a place that was read before it is off by
/// this share of a gap after it.
constexpr double kMostDrift = 0.4;
/// A head whose belt has stopped reads the same at both of these.
constexpr std::array<motion::TourStop, 2> kGuideCorner{{{motion::kTileLandmark}, {motion::kGapLandmark}}};

[[nodiscard]] hal::LightReading light_at(const std::vector<motion::Sighting>& sightings, motion::Place place);
/// Returns the two landmarks and the bare patch, in the roles of the three references.
[[nodiscard]] vision::References landmarks_in(const std::vector<motion::Sighting>& sightings);

/// Reads the three references, and later proves by landmarks that they still hold: the sensor has not drifted, and the
/// head is in its place. docs/light.md explains each check.
class ReferenceKeeper {
 public:
  ReferenceKeeper(motion::SensorCarrier& carrier, const vision::LightRules& rules, SensorBuild build)
      : carrier_(carrier), rules_(rules), build_(build) {}

  void calibrate();
  void calibrate_at_rest();
  /// Moves the references halfway to landmarks that have held. That lessens their noise, and halves any drift between
  /// them and a look that was taken in the meantime.
  void average_with(const vision::References& landmarks);

  [[nodiscard]] const vision::References& references() const { return references_; }
  /// These are the references without the push that a reading on the move gets from its approach.
  [[nodiscard]] const vision::References& settled() const { return settled_; }
  /// This is how the references read in passing, if they had to be read at rest afterwards.
  [[nodiscard]] const std::optional<vision::References>& in_passing() const { return in_passing_; }
  /// Returns whether every place must be read at rest, and the landmarks after every scan.
  [[nodiscard]] bool needs_care() const;
  /// Returns whether the head has kept its place since the references were read. If not, they too may have been read in
  /// the wrong places.
  [[nodiscard]] bool kept_its_place() const { return carrier_.times_lost() == times_lost_at_calibration_; }

  /// Looks that are taken through these two count as evidence of a slow lamp.
  [[nodiscard]] std::vector<motion::Sighting> look(const motion::Tour& tour);
  [[nodiscard]] hal::LightReading look_at(motion::Place place);
  /// Throws a refusal if the looks so far show that the lamp is slow.
  void require_quick_lamp() const;

  [[nodiscard]] vision::References read_landmarks();
  /// Returns whether the landmarks still read as the references did. Throws if they show that the head is lost.
  [[nodiscard]] bool landmarks_hold(const vision::References& landmarks);
  /// The references alone cannot place a head that feels no slip: pieces on the board can stand in for them, and an
  /// arm's error of angle is small near its pivot. So it also reads the far corner of the guide, which nothing mimics.
  [[nodiscard]] std::vector<motion::Sighting> read_corner();
  /// Like landmarks_hold(), this throws if a second look fails too.
  [[nodiscard]] bool corner_holds(const std::vector<motion::Sighting>& sightings);
  /// Reads the references at rest again. Throws if they show that the head is not where it was when it read `first`.
  void recalibrate_in_place(const vision::References& first);
  /// A head that feels nothing may have lost steps at any time, so it homes before it looks at something a second time.
  void suspect_lost_steps();

 private:
  /// Returns false if the room's light changed during a reading, or if two references look alike.
  [[nodiscard]] bool read_references(motion::Pace pace);
  void require_light(const vision::References& seen) const;
  [[noreturn]] void give_up_place(std::string_view evidence);

  motion::SensorCarrier& carrier_;
  vision::LightRules rules_;
  SensorBuild build_;
  vision::References references_;
  vision::References settled_;
  std::optional<vision::References> in_passing_;
  int times_lost_at_calibration_ = 0;
  std::vector<hal::LightReading> looks_at_rest_;
};

}  // namespace ttt::controller
