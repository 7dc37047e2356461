#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "game/board.hpp"
#include "vision/camera/markers.hpp"
#include "vision/camera/orientation.hpp"

/// The calibration file keeps the photographs and not what was learned from them, so that an old file suits a
/// newer reader.
namespace ttt::vision {

struct StoredPhoto {
  game::Board board;
  /// The size of the photograph as it was taken, in pixels.
  int width = 0;
  int height = 0;
  Corners corners;
  Markers markers;
  /// A JPEG of the board and its surroundings, as seen from straight above.
  std::string jpeg;
  Orientation orientation;
};

[[nodiscard]] std::string write_stored(std::span<const StoredPhoto> photos);
/// Throws `bad_calibration` or `calibration_too_new`.
[[nodiscard]] std::vector<StoredPhoto> read_stored(std::string_view text, std::string_view name);

}  // namespace ttt::vision
