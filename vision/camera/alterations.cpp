#include "vision/camera/alterations.hpp"

#include <opencv2/imgproc.hpp>

#include "vision/camera/mat.hpp"
#include "vision/camera/view.hpp"

namespace ttt::vision {
namespace {

void scale(hal::Image& image, const cv::Scalar& gains) {
  cv::Mat3b picture = as_mat(image);
  cv::multiply(picture, gains, picture);
}

/// Replaces each pixel by `change` of it and of its place on the board.
template <typename Change>
void relight(hal::Image& image, const Corners& corners, Change change) {
  const cv::Matx33d to_board = board_to_picture(corners).inv();
  cv::Mat3b picture = as_mat(image);
  for (int y = 0; y < picture.rows; ++y) {
    for (int x = 0; x < picture.cols; ++x) {
      picture(y, x) = change(cv::Vec3d(picture(y, x)), transformed(to_board, {1.0 * x, 1.0 * y}));
    }
  }
}

/// Casts a slanting shadow over about a third of the board. Its edge is `edge_cells` wide.
void shade(hal::Image& image, const Corners& corners, double light_left, double edge_cells) {
  constexpr double kShadowDepthCells = 1.6;
  relight(image, corners, [=](const cv::Vec3d& colour, Point at) {
    const double lit = std::clamp((0.8 * at.x + 0.6 * at.y - kShadowDepthCells) / edge_cells + 0.5, 0.0, 1.0);
    return colour * (light_left + (1 - light_left) * lit);
  });
}

void glare(hal::Image& image, Corners& corners) {
  // The glare is a round patch, a little off the middle of the board, that mixes white into the picture.
  constexpr double kPeakWhiteShare = 0.45;
  constexpr double kGlareXCells = 1.8;
  constexpr double kGlareYCells = 1.3;
  constexpr double kSpreadSquareCells = 0.5;

  relight(image, corners, [](const cv::Vec3d& colour, Point at) {
    const double veil =
        kPeakWhiteShare *
        std::exp(-(std::pow(at.x - kGlareXCells, 2) + std::pow(at.y - kGlareYCells, 2)) / kSpreadSquareCells);
    return colour * (1 - veil) + cv::Vec3d::all(255 * veil);
  });
}

void blur(hal::Image& image, Corners& corners) {
  constexpr double kBlurCells = 0.03;
  cv::Mat3b picture = as_mat(image);
  cv::GaussianBlur(picture, picture, {}, corners.side() / 3 * kBlurCells);
}

void add_noise(hal::Image& image, Corners& /*corners*/) {
  constexpr int kDeviationLevels = 8;
  cv::Mat3b picture = as_mat(image);
  cv::Mat noise(picture.size(), CV_16SC3);
  cv::RNG(1).fill(noise, cv::RNG::NORMAL, cv::Scalar::all(0), cv::Scalar::all(kDeviationLevels));
  cv::add(picture, noise, picture, cv::noArray(), CV_8U);
}

void flatten_tones(hal::Image& image, Corners& /*corners*/) {
  constexpr double kGamma = 0.7;
  for (std::uint8_t& value : image.pixels) value = cv::saturate_cast<uchar>(255 * std::pow(value / 255.0, kGamma));
}

/// The camera turns about the middle of the board. The picture grows so that no more of the board is cut off.
void turn(hal::Image& image, Corners& corners, double degrees) {
  const Point middle = transformed(board_to_picture(corners), {1.5, 1.5});
  const int rim = cvRound(corners.side() / 4);
  const cv::Matx23d move =
      cv::getRotationMatrix2D_(cv::Point2d(middle.x, middle.y), degrees, 1) + cv::Matx23d(0, 0, rim, 0, 0, rim);
  cv::Mat turned;
  cv::warpAffine(as_mat(image), turned, move, {image.width + 2 * rim, image.height + 2 * rim}, cv::INTER_LINEAR,
                 cv::BORDER_REPLICATE);
  image = to_image(turned);
  for (Point& point : corners.points) {
    const cv::Vec2d moved = move * cv::Vec3d(point.x, point.y, 1);
    point = {moved[0], moved[1]};
  }
}

void misplace_corners(hal::Image& /*image*/, Corners& corners) {
  constexpr double kSlipCells = 0.08;
  const double step = corners.side() / 3 * kSlipCells;
  for (Point& point : corners.points) point = {point.x + step, point.y - step};
}

constexpr std::array<Alteration, 13> kAlterations{{
    {"darker", [](hal::Image& image, Corners&) { scale(image, cv::Scalar::all(0.5)); }},
    {"brighter", [](hal::Image& image, Corners&) { scale(image, cv::Scalar::all(1.35)); }},
    {"flatter", flatten_tones},
    {"warmer", [](hal::Image& image, Corners&) { scale(image, {0.75, 0.95, 1.12}); }},
    {"cooler", [](hal::Image& image, Corners&) { scale(image, {1.15, 1, 0.78}); }},
    {"blur", blur},
    {"noise", add_noise},
    {"soft shadow", [](hal::Image& image, Corners& corners) { shade(image, corners, 0.55, 0.8); }},
    {"hard shadow", [](hal::Image& image, Corners& corners) { shade(image, corners, 0.65, 0.1); }},
    {"glare", glare},
    {"loose corners", misplace_corners},
    {"turned 20", [](hal::Image& image, Corners& corners) { turn(image, corners, 20); }},
    {"turned -40", [](hal::Image& image, Corners& corners) { turn(image, corners, -40); }},
}};

}  // namespace

std::span<const Alteration> alterations() { return kAlterations; }

}  // namespace ttt::vision
