#include <fmt/core.h>
#include <opencv2/imgproc.hpp>

#include "vision/camera/mat.hpp"
#include "vision/camera/reader.hpp"
#include "vision/camera/view.hpp"

namespace ttt::vision {

hal::Image annotate(const hal::Image& image, const Sight& sight) {
  constexpr int kLeastBoardPx = 450;
  constexpr int kMostBoardPx = 900;
  constexpr int kMostPicturePx = 2400;
  constexpr int kBoardPxAtFullFont = 900;

  // The picture is scaled so that it is large enough for the labels, and small enough to send.
  const double longest = std::max(image.width, image.height);
  const double zoom =
      std::min(std::clamp(1.0, kLeastBoardPx / sight.corners.side(), kMostBoardPx / sight.corners.side()),
               kMostPicturePx / longest);
  cv::Mat picture;
  cv::resize(as_mat(image), picture,
             {std::max(1, cvRound(image.width * zoom)), std::max(1, cvRound(image.height * zoom))}, 0, 0,
             zoom < 1 ? cv::INTER_AREA : cv::INTER_LINEAR);
  const cv::Matx33d to_picture = board_to_picture(sight.corners);
  const auto pixel = [&](Point point) { return cv::Point(cvRound(point.x * zoom), cvRound(point.y * zoom)); };
  const auto on_board = [&](double x, double y) { return pixel(transformed(to_picture, {x, y})); };

  const cv::Scalar yellow(0, 220, 255);
  for (int edge = 0; edge <= 3; ++edge) {
    cv::line(picture, on_board(edge, 0), on_board(edge, 3), yellow, 1, cv::LINE_AA);
    cv::line(picture, on_board(0, edge), on_board(3, edge), yellow, 1, cv::LINE_AA);
  }
  const std::string board = sight.reading.text();
  const double font_size = sight.corners.side() * zoom / kBoardPxAtFullFont;
  for (const game::Cell cell : game::kCells) {
    const CellReading& reading = sight.reading.cells[cell.index()];
    const cv::Scalar colour = reading.piece ? cv::Scalar(80, 255, 80) : cv::Scalar(255, 80, 255);
    std::vector<cv::Point> outline;
    for (const Point point : sight.outlines[cell.index()]) outline.push_back(pixel(point));
    if (!outline.empty()) cv::polylines(picture, outline, true, colour, 2, cv::LINE_AA);

    std::string label = fmt::format("{}: {}", cell.number, board[cell.index()]);
    if (reading.piece) label += fmt::format(" {:.0f}%", 100 * reading.confidence);
    const game::Cell seen = sight.orientation.seen(cell);
    const cv::Point start = on_board(seen.column() + 0.08, seen.row() + 0.92);
    cv::putText(picture, label, start, cv::FONT_HERSHEY_SIMPLEX, font_size, cv::Scalar(0, 0, 0), 4, cv::LINE_AA);
    cv::putText(picture, label, start, cv::FONT_HERSHEY_SIMPLEX, font_size, colour, 1, cv::LINE_AA);
  }
  return to_image(picture);
}

}  // namespace ttt::vision
