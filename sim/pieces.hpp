#pragma once

#include <optional>
#include <vector>

#include "base/random.hpp"
#include "game/board.hpp"
#include "sim/spec.hpp"

namespace ttt::sim {

/// A released piece falls for about this long.
constexpr double kFallS = 0.057;

struct LoosePiece {
  game::Piece side;
  Point centre;
  bool on_platform = false;

  bool operator==(const LoosePiece&) const = default;
};

/// What happened when a piece left the pliers.
struct Drop {
  Point landed;
  /// The cell whose square it fell in, if any, and whether a piece lay there already.
  std::optional<game::Cell> over;
  bool onto_piece = false;
  /// This is false if the piece slipped out of shut pliers.
  bool released = true;
};

/// Everything that lies on the table or hangs in the pliers, at its true position. The references are fixed, and not
/// among them.
class Pieces {
 public:
  Pieces(const PlantSpec& spec, Seed seed) : spec_(spec), random_(seed) {}

  /// Later pieces lie on top of earlier ones.
  [[nodiscard]] const std::vector<LoosePiece>& lying() const { return lying_; }
  /// Returns the true board: for each cell, the top piece within kInCellMm of its centre.
  [[nodiscard]] game::Board board() const;
  /// Returns how far the piece in a cell is from its centre.
  [[nodiscard]] std::optional<double> error_mm(game::Cell cell) const;
  [[nodiscard]] bool platform_supplied() const;
  [[nodiscard]] bool holding() const { return held_.has_value(); }
  [[nodiscard]] std::optional<Point> carried_centre(Point grip_point) const;
  /// Returns every drop since the last lay_out().
  [[nodiscard]] const std::vector<Drop>& drops() const { return drops_; }

  // These functions do what people do. They put a piece down within 3 mm of the middle, on each axis.

  /// Clears everything but the platform and the pliers, and lays this board.
  void lay_out(const game::Board& board);
  /// Takes away what lies in the cell, and puts `piece` there unless it is kEmpty.
  void put(game::Cell cell, game::Piece piece);
  /// Puts a piece on the platform, unless one is there.
  void supply(game::Piece side = game::Piece::kRobot);
  void clear_platform();
  void add(const LoosePiece& piece) { lying_.push_back(piece); }

  // These functions do what the pliers do.

  /// Takes the top piece on the platform, if it is between the jaws.
  void grip(Point grip_point);
  /// Lets the held piece fall, if there is one. It keeps the head's velocity, in mm/s, on the way down.
  void let_fall(Point grip_point, Point velocity, bool released);

 private:
  [[nodiscard]] const LoosePiece* piece_in(game::Cell cell) const;
  [[nodiscard]] Point by_hand(Point aim);

  PlantSpec spec_;
  Random random_;
  std::vector<LoosePiece> lying_;
  std::optional<LoosePiece> held_;  // Its centre is measured from the grip point.
  std::vector<Drop> drops_;
};

}  // namespace ttt::sim
