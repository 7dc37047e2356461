#include "vision/camera/reader.hpp"

#include <fmt/core.h>
#include <opencv2/imgproc.hpp>

#include <map>

#include "vision/camera/learned.hpp"
#include "vision/camera/mat.hpp"
#include "vision/error_codes.hpp"

namespace ttt::vision {
namespace {

std::vector<Point> outline_in_picture(const std::vector<cv::Point>& pixels, cv::Rect area,
                                      const cv::Matx33d& to_picture) {
  // A pixel between two others of its row cannot be a corner of the hull.
  std::vector<cv::Point> ends;
  for (std::size_t at = 0; at < pixels.size(); ++at) {
    const cv::Point step(1, 0);
    if (at == 0 || at + 1 == pixels.size() || pixels[at - 1] + step != pixels[at] ||
        pixels[at + 1] - step != pixels[at])
      ends.push_back(pixels[at]);
  }
  std::vector<cv::Point> hull;
  if (!ends.empty()) cv::convexHull(ends, hull);
  std::vector<Point> outline;
  outline.reserve(hull.size());
  for (const cv::Point at : hull) {
    outline.push_back(transformed(to_picture, {(at.x + area.x + 0.5) / kCellPx, (at.y + area.y + 0.5) / kCellPx}));
  }
  return outline;
}

Corners or_refuse(const std::optional<Corners>& found) {
  if (found) return *found;
  throw refusal(codes::kBoardNotFound,
                "The board of the calibration is not in the picture, or too much of it is hidden.",
                "Clear the view and put the board or the camera back. If they have moved for good, give the corners or "
                "run `ttt calibrate` again.");
}

}  // namespace

Sight sight_of(const std::array<Classification, 9>& results, const View& view, const Corners& corners) {
  Sight sight{.corners = corners};
  const cv::Matx33d to_picture = board_to_picture(corners);
  for (std::size_t at = 0; at < results.size(); ++at) {
    sight.reading.cells[at] = results[at].reading;
    sight.off_centre[at] = results[at].off_centre;
    sight.doubts[at] = results[at].doubt;
    sight.outlines[at] = outline_in_picture(results[at].thing.pixels, view.area, to_picture);
  }
  return sight;
}

Sight Sight::renumbered(const Orientation& shown) const {
  if (orientation == shown) return *this;
  Sight sight = *this;
  sight.orientation = shown;
  for (const game::Cell cell : game::kCells) {
    const std::size_t seen = shown.seen(cell).index();
    sight.reading.cells[cell.index()] = reading.cells[seen];
    sight.doubts[cell.index()] = doubts[seen];
    sight.outlines[cell.index()] = outlines[seen];
    sight.off_centre[cell.index()] = off_centre[seen];
  }
  return sight;
}

Error Sight::unreadable() const {
  std::map<std::string, game::CellSet> by_doubt;
  for (const game::Cell cell : reading.unread()) {
    game::CellSet& cells = by_doubt[doubts[cell.index()]];
    cells = cells.with(cell);
  }
  std::string reasons;
  for (const auto& [doubt, cells] : by_doubt) {
    reasons += fmt::format("{}{}{} {}", reasons.empty() ? "" : "; ", cells.size() > 1 ? "each of " : "",
                           game::cells_in_words(cells), doubt);
  }
  return refusal(codes::kUnreadable, fmt::format("Cannot read the board: {}.", reasons),
                 "Take hands and other things away and put each piece in the middle of its cell. If the pieces or the "
                 "light have changed, run `ttt calibrate` again.");
}

Corners find_board(const Calibration& calibration, const hal::Image& image, const std::optional<Corners>& last) {
  return or_refuse(locate(calibration.learned().landmarks, image, last));
}

Sight read_board(const Calibration& calibration, const hal::Image& image, const std::optional<Corners>& corners) {
  const Calibration::Learned& known = calibration.learned();
  const Corners place =
      corners ? calibration.headed(*corners) : or_refuse(locate(known.landmarks, image, {}, &known.first_view));
  const View view = rectify(as_mat(image), place, reading_area());
  return sight_of(classify_view(view, known), view, place).renumbered(calibration.orientation());
}

}  // namespace ttt::vision
