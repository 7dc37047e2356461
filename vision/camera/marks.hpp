#pragma once

#include <optional>

#include "vision/camera/pieces.hpp"

/// Reads noughts and crosses that are drawn. They are known by their form, so any pen will do.
namespace ttt::vision {

/// All that the reader knows of a drawn board.
struct MarkModel {
  /// Whether the marks are paler than the ground, as chalk is.
  bool pale_ink = false;
  /// The side that draws crosses.
  game::Piece cross = game::Piece::kVisitor;
  /// The contrast of the faintest mark in the calibration, as the logarithm of a ratio.
  float faintest_ink = 0;
  /// The hue of the ground in the even and in the odd cells, which differ on a chequered board.
  std::array<cv::Vec2f, 2> ground_hues;
  /// Whether the ground was as white as a picture can be, as in a scan.
  bool pure_white = false;
};

/// Returns nothing unless most of the pieces are crosses for one side and rings for the other.
[[nodiscard]] std::optional<MarkModel> learn_marks(std::span<const KnownView> known_views);

/// `view` must hold the reading area.
[[nodiscard]] std::array<Classification, 9> classify_marks(const View& view, const MarkModel& model);

}  // namespace ttt::vision
