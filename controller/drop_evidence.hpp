#pragma once

#include <optional>
#include <span>

#include "hal/core/leg.hpp"
#include "vision/light/classify.hpp"

namespace ttt::controller {

/// Judges single looks at a cell that was empty before the robot's piece was dropped there.
struct DropEvidence {
  vision::References references;
  /// This is what a whole piece reads at rest.
  double whole_piece = 0;
  vision::LightRules rules;
  bool has_own_light = false;
  /// An inspection is made at rest and with fresh references, so it needs less to spare than a glance.
  bool inspecting = false;
  /// A glance is pushed by its approach as these were, if the references were also read in passing.
  std::optional<vision::References> in_passing;

  /// Returns whether a look at the middle of the cell found all of the sensor's spot on the piece.
  [[nodiscard]] bool covers_spot(hal::LightReading look) const;
  /// Returns whether a look at motion::kSideMm from the middle found over half of the spot on the piece.
  [[nodiscard]] bool covers_half_spot(hal::LightReading look) const;
  /// Returns whether all the looks pass the first of those two tests if they were `at_middle`, or else the second.
  [[nodiscard]] bool shows_piece(std::span<const hal::LightReading> looks, bool at_middle) const;
  [[nodiscard]] bool hints_at_piece(hal::LightReading look) const;
  /// Returns whether a visitor's piece could pass for a robot's that covers only a part of the spot, or the reverse.
  [[nodiscard]] bool sides_can_blur() const { return references.has_piece_in_middle(); }
  [[nodiscard]] bool has_robots_colour(hal::LightReading look) const;

  /// Returns the evidence for a light that has changed so that the baseplate reads `empty`.
  [[nodiscard]] DropEvidence with_baseplate_at(double empty) const;
  /// Returns the evidence for a table on which no shadow can fall.
  [[nodiscard]] DropEvidence without_shadows() const;

 private:
  [[nodiscard]] double cover(double value) const;
  [[nodiscard]] double least_cover(double wanted) const;
};

}  // namespace ttt::controller
