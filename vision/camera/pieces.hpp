#pragma once

#include <span>

#include "vision/camera/appearance.hpp"
#include "vision/camera/shade.hpp"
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
  ShadeModel shade;
  /// The mean offset of the pieces from the middles of their cells. A camera that looks from the side sees a piece's
  /// top beside its foot.
  cv::Point2f usual_offset;
  bool chequered = false;
  /// Why these pieces cannot be read, if two kinds look alike.
  std::string flaw;
};

/// A view of a known board, and its name for errors.
struct KnownView {
  View view;
  game::Board board;
  std::string name;
};

/// Names a kind of piece for errors.
[[nodiscard]] const char* name_of(game::Piece piece);

/// Throws `calibration_incomplete`.
[[nodiscard]] PieceModel learn_pieces(std::span<const KnownView> known_views);

/// Parts a view of this rig into background, lines and things.
[[nodiscard]] Scene segment(const View& view, const PieceModel& model);

/// What the reader makes of one place.
struct Classification {
  CellReading reading;
  /// If `reading` has no piece, this says why, in words that can follow "cell 3".
  std::string doubt;
  /// The thing that decided the reading. It has no pixels if there was none.
  Thing thing;
  /// How far a piece may be from the middle of the place, in cells.
  float off_centre = 0;
};

/// Says what lies in the square one cell wide round `middle`.
[[nodiscard]] Classification classify_place(const Scene& scene, const PieceModel& model, Point middle);

[[nodiscard]] std::array<Classification, 9> classify_board(const Scene& scene, const PieceModel& model);

}  // namespace ttt::vision
