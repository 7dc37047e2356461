#include "vision/camera/markers.hpp"

#include <fmt/core.h>
#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <optional>
#include <set>

#include "vision/camera/mat.hpp"

namespace ttt::vision {
namespace {

/// Each code holds a marker's inner four by four squares, row by row from the highest bit. A one is white.
constexpr std::array<unsigned, kMarkerCount> kCodes{0xB532, 0x0F9A, 0x332D, 0x9946};
constexpr int kSquares = 6;

/// A marker's squares with its black border, as 0 and 255.
cv::Mat1b squares_of(int number) {
  cv::Mat1b squares(kSquares, kSquares, uchar{0});
  for (int bit = 0; bit < 16; ++bit) {
    squares(1 + bit / 4, 1 + bit % 4) = (kCodes.at(number) >> static_cast<unsigned>(15 - bit) & 1U) != 0 ? 255 : 0;
  }
  return squares;
}

/// The number of the marker that stands upright in `quad`.
std::optional<int> identify(const cv::Mat1b& grey, const std::vector<cv::Point2f>& quad) {
  // Square (x, y) of the marker is centred on pixel (x, y).
  constexpr float kFar = kSquares - 0.5F;
  const std::vector<cv::Point2f> upright{{-0.5F, -0.5F}, {kFar, -0.5F}, {kFar, kFar}, {-0.5F, kFar}};
  cv::Mat1b squares;
  cv::warpPerspective(grey, squares, cv::getPerspectiveTransform(quad, upright), {kSquares, kSquares});
  cv::threshold(squares, squares, 0, 255, cv::THRESH_OTSU);
  for (int number = 0; number < kMarkerCount; ++number) {
    if (cv::countNonZero(squares != squares_of(number)) == 0) return number;
  }
  return std::nullopt;
}

/// Finds the dark shapes that have four corners, and lists the corners of each clockwise.
std::vector<std::vector<cv::Point2f>> dark_quads(const cv::Mat1b& grey) {
  // A pixel is dark if it lies this many levels below the mean of the window round it.
  constexpr int kWindowPx = 31;
  constexpr int kDarkerByLevels = 7;
  constexpr double kMostBulgePerLength = 0.05;

  constexpr int kLeastOutlinePx = 48;
  cv::Mat1b dark;
  cv::adaptiveThreshold(grey, dark, 255, cv::ADAPTIVE_THRESH_MEAN_C, cv::THRESH_BINARY_INV, kWindowPx, kDarkerByLevels);
  std::vector<std::vector<cv::Point>> outlines;
  cv::findContours(dark, outlines, cv::RETR_LIST, cv::CHAIN_APPROX_NONE);
  std::vector<std::vector<cv::Point2f>> quads;
  for (const std::vector<cv::Point>& outline : outlines) {
    // The outline of a hole runs the other way.
    if (outline.size() < kLeastOutlinePx || cv::contourArea(outline, true) > 0) continue;
    std::vector<cv::Point> corners;
    cv::approxPolyDP(outline, corners, kMostBulgePerLength * static_cast<double>(outline.size()), true);
    if (corners.size() == 4 && cv::isContourConvex(corners)) quads.emplace_back(corners.rbegin(), corners.rend());
  }
  return quads;
}

}  // namespace

Markers find_markers(const hal::Image& image) {
  constexpr int kLongestSidePx = 2000;
  cv::Mat1b grey;
  cv::cvtColor(as_mat(image), grey, cv::COLOR_BGR2GRAY);
  const int shrink =
      std::min(1 + std::max(image.width, image.height) / kLongestSidePx, std::min(image.width, image.height));
  if (shrink > 1) cv::resize(grey, grey, {}, 1.0 / shrink, 1.0 / shrink, cv::INTER_AREA);

  Markers markers;
  std::set<int> repeated;
  for (std::vector<cv::Point2f>& quad : dark_quads(grey)) {
    for (int turn = 0; turn < 4; ++turn, std::ranges::rotate(quad, quad.begin() + 1)) {
      const std::optional<int> number = identify(grey, quad);
      if (!number) continue;
      if (markers.contains(*number)) repeated.insert(*number);
      for (std::size_t at = 0; at < 4; ++at) {
        markers[*number].points[at] = {(quad[at].x + 0.5) * shrink - 0.5, (quad[at].y + 0.5) * shrink - 0.5};
      }
    }
  }
  for (const int number : repeated) markers.erase(number);
  return markers;
}

hal::Image draw_marker(int number, int square_px) {
  cv::Mat marker;
  cv::copyMakeBorder(squares_of(number), marker, 1, 1, 1, 1, cv::BORDER_CONSTANT, 255);
  cv::resize(marker, marker, {}, square_px, square_px, cv::INTER_NEAREST);
  cv::cvtColor(marker, marker, cv::COLOR_GRAY2BGR);
  return to_image(marker);
}

hal::Image marker_sheet() {
  constexpr int kPageHeightPx = 1754;
  constexpr int kPageWidthPx = 1240;
  constexpr int kPrintedSquarePx = 39;
  // The page is A4 at 150 dots an inch, on which each black square is 40 mm wide.
  cv::Mat3b page(kPageHeightPx, kPageWidthPx, cv::Vec3b(255, 255, 255));
  const auto write = [&](const std::string& text, cv::Point at) {
    cv::putText(page, text, at, cv::FONT_HERSHEY_SIMPLEX, 0.8, cv::Scalar(0, 0, 0), 2, cv::LINE_AA);
  };
  write("Cut along the grey lines. Fix one marker near each corner of the board,", {120, 150});
  write("so that they move with it. Then run: ttt calibrate", {120, 195});
  for (int number = 0; number < kMarkerCount; ++number) {
    const hal::Image marker = draw_marker(number, kPrintedSquarePx);
    const cv::Rect place(200 + number % 2 * 520, 320 + number / 2 * 520, marker.width, marker.height);
    as_mat(marker).copyTo(page(place));
    cv::rectangle(page, place, cv::Scalar(190, 190, 190));
    write(fmt::format("ArUco 4X4_50, no. {}", number), {place.x, place.br().y + 40});
  }
  return to_image(page);
}

}  // namespace ttt::vision
