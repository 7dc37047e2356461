#include "vision/setup/findings.hpp"

#include <fmt/core.h>
#include <opencv2/imgproc.hpp>

#include "vision/camera/mat.hpp"
#include "vision/camera/view.hpp"
#include "vision/error_codes.hpp"
#include "vision/setup/references.hpp"

namespace ttt::vision {

TableSight sight_of_setup(const Setup& setup, const hal::Image& image, const Fixtures& fixtures) {
  const Corners& corners = setup.corners[setup.lead];
  if (setup.tie != Setup::Tie::kReferences) return {read_board(setup.calibration, image, corners)};
  return read_robots_table(setup.calibration, image, corners, fixtures);
}

void require_sound_corners(const SetupPhoto& photo, const TableSight& sight, const Fixtures& fixtures) {
  if (!photo.corners || (sight.references_seen && sight.platform_supplied != false)) return;
  const SetupPhoto unplaced{photo.image, photo.board, std::nullopt, photo.name};
  TableSight found;
  try {
    found = sight_of_setup(set_up_camera({&unplaced, 1}, fixtures), photo.image, fixtures);
  } catch (const Error&) {
    return;  // Corners are given for just such photographs.
  }
  if (!found.references_seen || (sight.references_seen && found.platform_supplied != true)) return;
  throw bad_input(codes::kBadCorners,
                  fmt::format("With the corners that were given, {} not seen in {}. The board is found at \"{}\".",
                              sight.references_seen ? "the piece on the platform is" : "the reference pieces are",
                              photo.name, found.board.corners.text()),
                  "Leave --corners out, or give those.");
}

std::vector<Finding> findings_of(const TableSight& sight, const Fixtures& fixtures) {
  constexpr double kFixtureCells = 0.8;
  std::vector<Finding> findings;
  const auto add = [&](std::string name, Point place, double side, char holds) {
    const Point middle = sight.board.orientation.seen(place);
    const cv::Matx33d square(side / 3, 0, middle.x - side / 2, 0, side / 3, middle.y - side / 2, 0, 0, 1);
    findings.push_back({std::move(name), corners_of(board_to_picture(sight.board.corners) * square), holds});
  };
  const std::string board = sight.board.reading.text();
  for (const game::Cell cell : game::kCells) add(std::to_string(cell.number), middle_of(cell), 1, board[cell.index()]);
  const std::optional<bool>& supplied = sight.platform_supplied;
  add("platform", fixtures.platform, kFixtureCells, !supplied ? '?' : *supplied ? 'O' : '.');
  add("robot_reference", fixtures.robot_reference, kFixtureCells, sight.references_seen ? 'O' : '?');
  add("visitor_reference", fixtures.visitor_reference, kFixtureCells, sight.references_seen ? 'X' : '?');
  return findings;
}

hal::Image annotate_table(const hal::Image& image, const TableSight& sight, const Fixtures& fixtures) {
  constexpr double kBoardPxAtFullFont = 1000;
  hal::Image annotated = annotate(image, sight.board);
  if (!sight.references_seen) return annotated;
  cv::Mat3b picture = as_mat(annotated);
  const double zoom = static_cast<double>(annotated.width) / image.width;
  const double font_size = sight.board.corners.side() * zoom / kBoardPxAtFullFont;
  const cv::Scalar cyan(255, 255, 0);
  const std::vector<Finding> findings = findings_of(sight, fixtures);
  for (const Finding& fixture : std::span(findings).subspan(game::kCells.size())) {
    std::vector<cv::Point> outline;
    outline.reserve(fixture.outline.points.size());
    for (const Point corner : fixture.outline.points) outline.emplace_back(cv::Point2d(corner.x, corner.y) * zoom);
    cv::polylines(picture, outline, true, cyan, 2, cv::LINE_AA);
    const cv::Rect box = cv::boundingRect(outline);
    const std::string label =
        fmt::format("{}: {}", fixture.name == "platform" ? "platform" : "reference", fixture.holds);
    cv::putText(picture, label, {box.x, box.br().y}, cv::FONT_HERSHEY_SIMPLEX, font_size, {0, 0, 0}, 4, cv::LINE_AA);
    cv::putText(picture, label, {box.x, box.br().y}, cv::FONT_HERSHEY_SIMPLEX, font_size, cyan, 1, cv::LINE_AA);
  }
  return annotated;
}

void require_playable(const TableSight& sight, const game::Board& laid_out) {
  // A turn calls a drop failed at a quarter of a cell, and the drop has an error of its own.
  constexpr double kMostOffCentreCells = 0.2;
  if (!sight.board.reading.unread().empty()) throw sight.board.unreadable();
  if (sight.board.reading.board() != laid_out) {
    throw refusal(codes::kUnreadable,
                  fmt::format("A second look read the board {} as {}.", laid_out.text(), sight.board.reading.text()),
                  "Leave the pieces where they are, keep hands away, and try again.");
  }
  for (const game::Cell cell : ~laid_out.cells(game::Piece::kEmpty)) {
    if (sight.board.off_centre[cell.index()] <= kMostOffCentreCells) continue;
    throw refusal(codes::kOffCentre,
                  fmt::format("The piece in cell {} seems to lie far from its middle, so the robot would take its own "
                              "drops for misses.",
                              cell.number),
                  "Put each piece in the middle of its cell. If it is there, the corners are wrong.");
  }
  if (sight.platform_supplied == false) {
    throw refusal(codes::kPlatformUnseen, "No piece is seen on the platform, so every Run would ask for one.",
                  "Put one of the robot's pieces on it, and park the head. If one is there, the corners are wrong, or "
                  "the config has the platform in another place.");
  }
}

}  // namespace ttt::vision
