#include "sim/collisions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/kinematics.hpp"

namespace ttt::sim {
namespace {

constexpr std::size_t kCollisionsKept = 100;
constexpr std::array kPartNames{"A jaw", "The light sensor", "The carried piece", "The arm"};
constexpr std::array kObstacleNames{"a piece on the baseplate", "the piece on the platform", "the platform",
                                    "an alignment wall", "the carried piece"};

/// A piece is a plate, which is this thick with its studs, under a knob.
constexpr double kPiecePlateMm = 4.9;
constexpr double kKnobMm = 16;
constexpr double kJawThicknessMm = 8;
constexpr double kSensorWidthMm = 16;
constexpr double kBeamWidthMm = 16;
constexpr double kWallThicknessMm = 8;
/// A wall stands this far from a piece that lies in the middle of the platform.
constexpr double kWallGapMm = 4;
/// The jaws and the sensor hang from the head, so nothing passes over them.
constexpr double kOverheadMm = 1e6;
/// Faces that only touch, as those of a piece that slides on the platform do, are no collision.
constexpr double kGrazeMm = 1e-6;

struct Solid {
  Point centre;
  Point size;
  double bottom_mm;
  double top_mm;
};

bool intersect(const Solid& one, const Solid& other) {
  return one.bottom_mm + kGrazeMm < other.top_mm && other.bottom_mm + kGrazeMm < one.top_mm &&
         std::abs(one.centre.x - other.centre.x) + kGrazeMm < (one.size.x + other.size.x) / 2 &&
         std::abs(one.centre.y - other.centre.y) + kGrazeMm < (one.size.y + other.size.y) / 2;
}

Solid piece_plate(Point centre, double bottom_mm) {
  return {centre, {kPieceMm, kPieceMm}, bottom_mm, bottom_mm + kPiecePlateMm};
}

Solid piece_knob(Point centre, double bottom_mm, const Heights& heights) {
  return {centre, {kKnobMm, kKnobMm}, bottom_mm, bottom_mm + heights.piece_mm};
}

double jaws_bottom_mm(const Heights& heights, double jaws) {
  return heights.shut_jaws_mm + jaws * (heights.open_jaws_mm - heights.shut_jaws_mm);
}

/// The jaws close across the line from the grip point to the sensor. `side` is 1 or -1.
Solid jaw_solid(const PlantSpec& spec, Point grip, double jaws, double bottom_mm, int side) {
  const double out_mm = side * ((kKnobMm + kJawThicknessMm) / 2 + jaws * kJawReachMm);
  if (std::abs(spec.sensor_offset.x) >= std::abs(spec.sensor_offset.y)) {
    return {on_head(spec, grip, {0, out_mm}), {kKnobMm, kJawThicknessMm}, bottom_mm, kOverheadMm};
  }
  return {on_head(spec, grip, {out_mm, 0}), {kJawThicknessMm, kKnobMm}, bottom_mm, kOverheadMm};
}

/// Returns the walls on the left of the platform's piece and above it.
std::array<Solid, 2> wall_solids(const PlantSpec& spec) {
  constexpr double kOutMm = (kPieceMm + kWallThicknessMm) / 2 + kWallGapMm;
  const double top_mm = spec.heights.platform_mm + spec.heights.walls_mm;
  return {{{{spec.platform.x - kOutMm, spec.platform.y}, {kWallThicknessMm, kPieceMm}, 0, top_mm},
           {{spec.platform.x, spec.platform.y - kOutMm}, {kPieceMm, kWallThicknessMm}, 0, top_mm}}};
}

/// Calls `hit` for each thing on the table that `solid` runs into. Jaws that are at work around `guiding` push a knob
/// within their reach into place, which is their job.
void find_hits(const PlantSpec& spec, const Pieces& pieces, const Solid& solid, std::optional<Point> guiding,
               const auto& hit) {
  using Obstacle = Collision::Obstacle;
  const Heights& heights = spec.heights;
  const auto try_piece = [&](Point centre, bool on_platform) {
    const double bottom_mm = on_platform ? heights.platform_mm : heights.studs_mm;
    const bool guided = on_platform && guiding && within_jaws(centre, *guiding);
    if (intersect(solid, piece_plate(centre, bottom_mm)) ||
        (!guided && intersect(solid, piece_knob(centre, bottom_mm, heights)))) {
      hit(on_platform ? Obstacle::kPlatformPiece : Obstacle::kLyingPiece);
    }
  };
  try_piece(spec.robot_reference, false);
  try_piece(spec.visitor_reference, false);
  for (const LoosePiece& piece : pieces.lying()) try_piece(piece.centre, piece.on_platform);
  if (intersect(solid, {spec.platform, kPlatformMm, 0, heights.platform_mm})) hit(Obstacle::kPlatform);
  if (heights.walls_mm == 0) return;
  for (const Solid& wall : wall_solids(spec)) {
    if (intersect(solid, wall)) hit(Obstacle::kWall);
  }
}

}  // namespace

std::string Collision::text() const {
  return fmt::format("{} hit {}, with the grip point at ({:.0f}, {:.0f}).",
                     kPartNames.at(static_cast<std::size_t>(part)),
                     kObstacleNames.at(static_cast<std::size_t>(obstacle)), grip_point.x, grip_point.y);
}

CollisionLog::CollisionLog(const PlantSpec& spec)
    : head_bottom_mm_(std::min(spec.heights.sensor_mm, spec.polar ? spec.heights.arm_mm : kOverheadMm)),
      fixed_top_mm_(
          std::max(spec.heights.studs_mm + spec.heights.piece_mm, spec.heights.platform_mm + spec.heights.walls_mm)),
      knob_top_mm_(spec.heights.platform_mm + spec.heights.piece_mm) {}

bool CollisionLog::above_everything(const Heights& heights, const Pieces& pieces, double jaws) const {
  double lowest_mm = std::min(jaws_bottom_mm(heights, jaws), head_bottom_mm_);
  if (pieces.holding()) {
    if (heights.sensor_mm < knob_top_mm_) return false;
    lowest_mm = std::min(lowest_mm, heights.platform_mm);
  }
  return lowest_mm >= fixed_top_mm_ && (lowest_mm >= knob_top_mm_ || !pieces.platform_supplied());
}

[[gnu::noinline]] void CollisionLog::check_each_part(const PlantSpec& spec, const Pieces& pieces, Point grip_point,
                                                     double jaws) {
  using Part = Collision::Part;
  const Heights& heights = spec.heights;
  const auto before = std::exchange(touching_, {});
  const double jaws_mm = jaws_bottom_mm(heights, jaws);
  const std::optional<Point> carried = pieces.carried_centre(grip_point);

  const auto note = [&](Part part, Collision::Obstacle obstacle) {
    const std::size_t pair =
        static_cast<std::size_t>(part) * kObstacleNames.size() + static_cast<std::size_t>(obstacle);
    if (!before[pair] && !touching_[pair] && all_.size() < kCollisionsKept)
      all_.push_back({part, obstacle, grip_point});
    touching_[pair] = true;
  };
  const auto try_part = [&](Part part, const Solid& solid, std::optional<Point> guiding = std::nullopt) {
    find_hits(spec, pieces, solid, guiding, [&](Collision::Obstacle obstacle) { note(part, obstacle); });
  };
  for (const int side : {-1, 1}) {
    try_part(Part::kJaw, jaw_solid(spec, grip_point, jaws, jaws_mm, side),
             jaws < 1 ? std::optional(grip_point) : std::nullopt);
  }
  const Solid sensor{
      on_head(spec, grip_point, spec.sensor_offset), {kSensorWidthMm, kSensorWidthMm}, heights.sensor_mm, kOverheadMm};
  try_part(Part::kSensor, sensor);
  if (spec.polar && heights.arm_mm < std::max(fixed_top_mm_, knob_top_mm_)) {
    // The beam is taken as a row of boxes from behind the pliers back to the pivot.
    const int boxes = static_cast<int>(distance_mm(spec.arm.pivot, grip_point) / kBeamWidthMm);
    for (int box = 2; box <= boxes; ++box) {
      const Point centre = on_head(spec, grip_point, {-box * kBeamWidthMm, 0});
      try_part(Part::kArm, {centre, {kBeamWidthMm, kBeamWidthMm}, heights.arm_mm, kOverheadMm});
    }
  }
  if (!carried) return;
  for (const Solid& solid :
       {piece_plate(*carried, heights.platform_mm), piece_knob(*carried, heights.platform_mm, heights)}) {
    try_part(Part::kCarriedPiece, solid);
    if (intersect(sensor, solid)) note(Part::kSensor, Collision::Obstacle::kCarriedPiece);
  }
}

}  // namespace ttt::sim
