#pragma once

#include <opencv2/core.hpp>

#include "game/board.hpp"
#include "vision/camera/corners.hpp"

namespace ttt::vision {

/// Pixels to a cell in a view.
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
  /// Which part of the table, in pixels from the top left of the 3×3 area.
  cv::Rect area;
  cv::Mat3b colours;
  /// Zero where the picture does not reach.
  cv::Mat1b seen;

  [[nodiscard]] View part(cv::Rect inner) const;
  /// The pixels of a square one cell wide round `middle`, which is in cells.
  [[nodiscard]] cv::Rect square_at(Point middle) const;
};

/// From a pixel of a view to cells on the board.
[[nodiscard]] cv::Matx33d view_to_board(cv::Rect area, int cell_px);
/// From cells on the board to pixels in the picture.
[[nodiscard]] cv::Matx33d board_to_picture(const Corners& corners);
[[nodiscard]] Point transformed(const cv::Matx33d& transform, Point point);
[[nodiscard]] Corners corners_of(const cv::Matx33d& to_picture);

/// `area` is in pixels of the view, of which `cell_px` make a cell.
[[nodiscard]] View rectify(const cv::Mat3b& picture, const Corners& corners, cv::Rect area, int cell_px = kCellPx);
/// The `seen` of such a view.
[[nodiscard]] cv::Mat1b seen_part(cv::Size picture, const Corners& corners, cv::Rect area, int cell_px = kCellPx);

}  // namespace ttt::vision
