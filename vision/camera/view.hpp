#pragma once

#include <opencv2/core.hpp>

#include "game/board.hpp"
#include "vision/camera/corners.hpp"

namespace ttt::vision {

/// A cell is this many pixels wide in a view.
constexpr int kCellPx = 48;
constexpr int kBoardPx = 3 * kCellPx;

[[nodiscard]] inline cv::Rect grown(cv::Rect box, int rim) {
  return box + cv::Size(2 * rim, 2 * rim) - cv::Point(rim, rim);
}
[[nodiscard]] inline cv::Rect shrunk(cv::Rect box, int rim) { return grown(box, -rim); }

/// The 3×3 area and `margin` pixels round it.
[[nodiscard]] inline cv::Rect board_with_margin(int margin) { return grown({0, 0, kBoardPx, kBoardPx}, margin); }
[[nodiscard]] inline cv::Rect reading_area() { return board_with_margin(kCellPx / 4); }
/// What a calibration keeps of a photograph: enough for the LEGO rig's platform and references.
[[nodiscard]] inline cv::Rect kept_area() { return board_with_margin(3 * kCellPx / 2); }

[[nodiscard]] inline Point middle_of(game::Cell cell) { return {cell.column() + 0.5, cell.row() + 0.5}; }

/// The table as seen from straight above.
struct View {
  /// The part of the table that the view shows, in pixels from the top left of the 3×3 area.
  cv::Rect area;
  cv::Mat3b colours;
  /// This mask is zero where the picture does not reach.
  cv::Mat1b seen;

  [[nodiscard]] View part(cv::Rect inner) const;
  /// The pixels of a square one cell wide round `middle`, which is in cells.
  [[nodiscard]] cv::Rect square_at(Point middle) const;
  /// Whether enough of that square is in the picture for it to be read.
  [[nodiscard]] bool shows(Point middle) const;
};

/// Returns the transform from a pixel of a view to cells on the board.
[[nodiscard]] cv::Matx33d view_to_board(cv::Rect area, int cell_px);
/// Returns the transform from cells on the board to pixels in the picture.
[[nodiscard]] cv::Matx33d board_to_picture(const Corners& corners);
[[nodiscard]] inline Point transformed(const cv::Matx33d& transform, Point point) {
  const auto row = [&](int at) { return transform(at, 0) * point.x + transform(at, 1) * point.y + transform(at, 2); };
  return {row(0) / row(2), row(1) / row(2)};
}
[[nodiscard]] Corners corners_of(const cv::Matx33d& to_picture);

/// Warps a picture into a view from straight above. `area` is in pixels of the view, of which `cell_px` make a cell.
[[nodiscard]] View rectify(const cv::Mat3b& picture, const Corners& corners, cv::Rect area, int cell_px = kCellPx);
/// Returns the mask View::seen that rectify() would give for a picture of this size.
[[nodiscard]] cv::Mat1b seen_part(cv::Size picture, const Corners& corners, cv::Rect area, int cell_px = kCellPx);

}  // namespace ttt::vision
