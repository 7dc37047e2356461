#pragma once

#include <span>

#include "vision/camera/looks.hpp"
#include "vision/reading.hpp"

namespace ttt::vision {

/// A thing of a known kind. One of the kind kEmpty is a mark of the board itself, such as a hole or a number.
struct Example {
  game::Piece piece;
  Looks looks;
};

/// All that the reader knows of a rig.
struct PieceModel {
  GroundModel ground;
  std::vector<Example> examples;
  /// The area of clear grid lines, in square cells.
  float line_area = 0;
};

/// A view of a known board, and its name for errors.
struct Lesson {
  View view;
  game::Board board;
  std::string name;
};

/// Throws `calibration_incomplete` or `calibration_ambiguous`.
[[nodiscard]] PieceModel learn_pieces(std::span<const Lesson> lessons);

struct Verdict {
  CellReading reading;
  /// Why there is no piece in `reading`: words that follow "cell 3".
  std::string doubt;
  /// What was judged, if anything.
  Thing thing;
};

/// What lies in the square one cell wide round `middle`.
[[nodiscard]] Verdict judge_place(const Scene& scene, const PieceModel& model, Point middle);

[[nodiscard]] std::array<Verdict, 9> judge_board(const Scene& scene, const PieceModel& model);

}  // namespace ttt::vision
