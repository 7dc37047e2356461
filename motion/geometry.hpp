#pragma once

#include <array>
#include <optional>
#include <vector>

#include "game/board.hpp"

namespace ttt::motion {

/// A position in millimetres from the corner where the head homes, with x to the right and y down.
struct Point {
  double x_mm = 0;
  double y_mm = 0;

  /// The X axis is 0, and the Y axis 1.
  [[nodiscard]] double along(std::size_t axis) const { return axis == 0 ? x_mm : y_mm; }
  [[nodiscard]] double& along(std::size_t axis) { return axis == 0 ? x_mm : y_mm; }
  [[nodiscard]] Point operator+(Point way) const { return {x_mm + way.x_mm, y_mm + way.y_mm}; }
  [[nodiscard]] Point operator-(Point way) const { return {x_mm - way.x_mm, y_mm - way.y_mm}; }
  bool operator==(const Point&) const = default;
};

/// A place on the table, by name. How to get there is the mechanism's business.
struct Place {
  enum class Kind {
    kNeutral,
    kPlatform,
    kRobotReference,
    kVisitorReference,
    kEmptyReference,
    /// The bare patch looks like the empty reference, and is read at the end of a scan to see whether the sensor has
    /// drifted.
    kBarePatch,
    kCell,
    /// A spare place is one of Geometry::spare_places.
    kSpare,
    /// A landmark is the robot's or the visitor's reference piece, read again to see that nothing has shifted.
    kRobotLandmark,
    kVisitorLandmark,
  };

  Kind kind = Kind::kNeutral;
  /// The number of the cell or of the spare place, counted from 0.
  std::size_t index = 0;

  [[nodiscard]] static constexpr Place of(game::Cell cell) { return {Kind::kCell, cell.index()}; }
  [[nodiscard]] static constexpr Place spare(std::size_t index) { return {Kind::kSpare, index}; }
  bool operator==(const Place&) const = default;
};

constexpr Place kNeutral{Place::Kind::kNeutral};
constexpr Place kPlatform{Place::Kind::kPlatform};
constexpr Place kRobotReference{Place::Kind::kRobotReference};
constexpr Place kVisitorReference{Place::Kind::kVisitorReference};
constexpr Place kEmptyReference{Place::Kind::kEmptyReference};
constexpr Place kBarePatch{Place::Kind::kBarePatch};
constexpr Place kRobotLandmark{Place::Kind::kRobotLandmark};
constexpr Place kVisitorLandmark{Place::Kind::kVisitorLandmark};
/// The guide tile that is furthest from the references is a landmark too, and so is the bare gap next to it.
constexpr Place kTileLandmark{Place::Kind::kRobotLandmark, 1};
constexpr Place kGapLandmark{Place::Kind::kBarePatch, 1};

/// Where the controller believes everything to be.
struct Geometry {
  /// The grip point does its work within a rectangle of this size.
  double width_mm = 0;
  double height_mm = 0;
  /// This is the way from the grip point to the light sensor.
  Point sensor_offset;
  /// An arm turns about this point, and `sensor_offset` holds while it points along X. A head on rails has none.
  std::optional<Point> pivot;

  /// The page draws a mark at each of these distances along the X and the Y rail.
  std::array<std::vector<double>, 2> rail_marks_mm;

  Point neutral;
  Point platform;
  Point robot_reference;
  Point visitor_reference;
  Point empty_reference;
  std::array<Point, game::kCells.size()> cells;
  /// Places that both the grip and the sensor reach, and where a piece is in nobody's way. The checkup tries the
  /// pliers on one.
  std::vector<Point> spare_places;
  /// The middles of the guide tiles, which only a mechanism that feels no slip has.
  std::vector<Point> guide_tiles;
};

}  // namespace ttt::motion
