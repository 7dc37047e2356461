#pragma once

#include <bitset>
#include <string>
#include <vector>

#include "sim/pieces.hpp"
#include "sim/spec.hpp"

namespace ttt::sim {

/// A part of the head that ran into something.
struct Collision {
  enum class Part { kJaw, kSensor, kCarriedPiece, kArm };
  /// The reference pieces count as lying ones.
  enum class Obstacle { kLyingPiece, kPlatformPiece, kPlatform, kWall, kCarriedPiece };

  Part part;
  Obstacle obstacle;
  /// Where the grip point was when they first touched.
  Point grip_point;

  /// Returns a sentence that says what hit what, and where.
  [[nodiscard]] std::string text() const;
};

/// Takes the head and everything on the table as boxes, and notes when two begin to overlap. It moves nothing.
class CollisionLog {
 public:
  explicit CollisionLog(const PlantSpec& spec);

  /// `jaws` says how far they are open, from 0 to 1. `grip_point` returns that point, and is not called while the whole
  /// head is above everything, as it is most of the time.
  void check(const PlantSpec& spec, const Pieces& pieces, const auto& grip_point, double jaws) {
    if (above_everything(spec.heights, pieces, jaws)) {
      touching_.reset();
    } else {
      check_each_part(spec, pieces, grip_point(), jaws);
    }
  }

  /// Only the first hundred are kept.
  [[nodiscard]] const std::vector<Collision>& all() const { return all_; }
  void clear() { all_.clear(); }

 private:
  [[nodiscard]] bool above_everything(const Heights& heights, const Pieces& pieces, double jaws) const;
  void check_each_part(const PlantSpec& spec, const Pieces& pieces, Point grip_point, double jaws);

  double head_bottom_mm_;  // This leaves out the jaws and what they carry.
  double fixed_top_mm_;    // This leaves out a piece on the platform.
  double knob_top_mm_;     // This is the top of that piece.
  std::vector<Collision> all_;
  std::bitset<20> touching_;  // There is a bit for each pair of a part and an obstacle.
};

}  // namespace ttt::sim
