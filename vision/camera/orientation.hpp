#pragma once

#include <array>
#include <string>

#include "game/board.hpp"
#include "vision/camera/corners.hpp"

namespace ttt::vision {

/// How a picture shows the robot's board: first mirrored from left to right, if at all, and then turned clockwise.
struct Orientation {
  int quarter_turns = 0;
  bool mirrored = false;

  /// Lists all eight, with the upright one first.
  [[nodiscard]] static std::array<Orientation, 8> all();

  [[nodiscard]] bool upright() const { return *this == Orientation{}; }
  /// These three take what the robot means, and return how it appears between the picture's corners.
  [[nodiscard]] Point seen(Point place) const;
  [[nodiscard]] game::Cell seen(game::Cell cell) const;
  [[nodiscard]] game::Board seen(const game::Board& board) const;
  /// Returns words that can follow "The picture is", such as "mirrored".
  [[nodiscard]] std::string words() const;
  bool operator==(const Orientation&) const = default;
};

/// Returns the same four corners, starting from the one that makes the rows run most nearly as in `model`.
[[nodiscard]] Corners headed_like(Corners corners, const Corners& model);
/// Returns how far apart two boards are, in cells, whichever corner each starts from.
[[nodiscard]] inline double cells_apart(const Corners& one, const Corners& other) {
  return headed_like(other, one).cells_from(one);
}
/// Returns the same four corners, clockwise from the top left of the picture.
[[nodiscard]] Corners from_top_left(Corners corners);

}  // namespace ttt::vision
