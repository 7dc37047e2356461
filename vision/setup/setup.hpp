#pragma once

#include <optional>
#include <span>

#include "base/json_object.hpp"
#include "vision/camera/live.hpp"

namespace ttt::vision {

/// The board to lay out for a calibration. It has a piece in every corner, and differs in two cells or more from each
/// of its turned and mirrored forms, even with X and O exchanged.
constexpr std::string_view kSetupPattern = "XXOO..X.O";

/// A photograph of a known board, whose corners need not be known.
struct SetupPhoto {
  hal::Image image;
  game::Board board;
  std::optional<Corners> corners;
  std::string name;
};

struct Setup {
  /// What showed which way round the picture is.
  enum class Tie { kReferences, kPattern, kNothing };

  Calibration calibration;
  /// The corners in each photograph, as given or as found.
  std::vector<Corners> corners;
  /// The number of the photograph with the most pieces, counted from 0. The others are taken to be the same way round.
  std::size_t lead = 0;
  Tie tie = Tie::kNothing;
  /// The board in the leading photograph, as the robot numbers it.
  game::Board board;

  /// Says in a sentence which way round the picture is, and how that is known.
  [[nodiscard]] std::string way_round() const;
  /// Adds the fields `corners`, `mirrored`, `quarter_turns` and `tied_by`.
  void describe(JsonObject& fields) const;
};

/// Finds the board where no corners are given, learns the pieces, and puts a mirrored or turned picture right. The
/// boards may be given as the robot has them or, if the references are in view, as the picture shows them. Throws what
/// Calibration::learn() does, and the refusals `board_not_found` and `camera_turned`.
[[nodiscard]] Setup set_up_camera(std::span<const SetupPhoto> photos, const std::optional<Fixtures>& fixtures);

}  // namespace ttt::vision
