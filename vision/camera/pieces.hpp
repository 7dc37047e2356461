#pragma once

#include <span>

#include "vision/camera/appearance.hpp"
#include "vision/reading.hpp"

namespace ttt::vision {

/// A thing of a known kind. One of the kind kEmpty is a mark of the board itself, such as a hole or a number.
struct Example {
  game::Piece piece;
  Appearance appearance;
};

/// All that the reader knows of a rig.
struct PieceModel {
  BackgroundModel background;
  std::vector<Example> examples;
  /// The area of clear grid lines, in square cells.
  float line_area = 0;
};

/// A view of a known board, and its name for errors.
struct KnownView {
  View view;
  game::Board board;
  std::string name;
};

/// Throws `calibration_incomplete` or `calibration_ambiguous`.
[[nodiscard]] PieceModel learn_pieces(std::span<const KnownView> known_views);

/// What the reader makes of one place.
struct Classification {
  CellReading reading;
  /// If `reading` has no piece, this says why, in words that can follow "cell 3".
  std::string doubt;
  /// The thing that decided the reading. It has no pixels if there was none.
  Thing thing;
};

/// Says what lies in the square one cell wide round `middle`.
[[nodiscard]] Classification classify_place(const Scene& scene, const PieceModel& model, Point middle);

[[nodiscard]] std::array<Classification, 9> classify_board(const Scene& scene, const PieceModel& model);

}  // namespace ttt::vision
