#include "vision/setup/references.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "vision/camera/learned.hpp"
#include "vision/camera/mat.hpp"
#include "vision/error_codes.hpp"

namespace ttt::vision {
namespace {

/// Returns the orientation that the references show, if they rule out the calibration's.
std::optional<Orientation> other_way_round(const Calibration& calibration, const hal::Image& image,
                                           const Corners& corners, const Fixtures& fixtures) {
  const std::vector<Orientation> shown = orientations_by_references(calibration, image, corners, fixtures);
  if (shown.empty() || std::ranges::count(shown, calibration.orientation()) > 0) return std::nullopt;
  return shown.front();
}

Error camera_turned(const Calibration& calibration, const Orientation& shown) {
  return refusal(codes::kCameraTurned,
                 fmt::format("The reference pieces show that the picture is {}, but the calibration takes it to be {}.",
                             shown.words(), calibration.orientation().words()),
                 "Put the camera and the reference pieces back as they were, or calibrate again, which puts it right.");
}

}  // namespace

Fixtures as_seen(const Fixtures& fixtures, const Orientation& orientation) {
  return {orientation.seen(fixtures.robot_reference), orientation.seen(fixtures.visitor_reference),
          orientation.seen(fixtures.platform)};
}

std::vector<Orientation> orientations_by_references(const Calibration& calibration, const hal::Image& image,
                                                    const Corners& corners, const Fixtures& fixtures) {
  constexpr int kFarthestPx = 4 * kCellPx;
  constexpr int kRimPx = kCellPx / 4;
  constexpr double kLeastShareInView = 0.9;
  if (calibration.learned().drawn) return {};
  const PieceModel& model = calibration.learned().pieces;
  std::vector<Orientation> shown;
  for (const Orientation& orientation : Orientation::all()) {
    const Fixtures seen = as_seen(fixtures, orientation);
    const cv::Rect robots = View{}.square_at(seen.robot_reference);
    const cv::Rect visitors = View{}.square_at(seen.visitor_reference);
    const cv::Rect area = reading_area() | grown(robots | visitors, kRimPx);
    const auto in_view = [&](cv::Rect square) {
      return cv::mean(seen_part({image.width, image.height}, corners, square))[0] > kLeastShareInView * 255;
    };
    if ((area & board_with_margin(kFarthestPx)) != area || !in_view(robots) || !in_view(visitors)) continue;
    const Scene scene = segment(rectify(as_mat(image), corners, area), model);
    if (classify_place(scene, model, seen.robot_reference).reading.piece == game::Piece::kRobot &&
        classify_place(scene, model, seen.visitor_reference).reading.piece == game::Piece::kVisitor)
      shown.push_back(orientation);
  }
  return shown;
}

TableSight read_robots_table(const Calibration& calibration, const hal::Image& image, const Corners& corners,
                             const Fixtures& fixtures) {
  const Corners place = calibration.headed(corners);
  const auto require_same_way_round = [&] {
    if (const auto shown = other_way_round(calibration, image, place, fixtures))
      throw camera_turned(calibration, *shown);
  };
  TableSight sight;
  try {
    sight = read_table(calibration, image, place, as_seen(fixtures, calibration.orientation()));
  } catch (const Error& error) {
    if (error.error_code() == codes::kBadReferences) require_same_way_round();
    throw;
  }
  if (!sight.references_seen) require_same_way_round();
  sight.board = sight.board.renumbered(calibration.orientation());
  return sight;
}

void require_way_round(const Calibration& calibration, const hal::Image& image, const Corners& corners,
                       const Fixtures& fixtures) {
  const std::optional<Orientation> shown = other_way_round(calibration, image, corners, fixtures);
  if (shown && read_table(calibration, image, corners, as_seen(fixtures, *shown)).platform_supplied.value_or(true))
    throw camera_turned(calibration, *shown);
}

}  // namespace ttt::vision
