#pragma once

#include <opencv2/core.hpp>

#include <vector>

namespace ttt::training {

/// Draws random numbers.
struct Dice {
  cv::RNG& random;

  [[nodiscard]] float between(double least, double most) const {
    return static_cast<float>(random.uniform(least, most));
  }
  /// Each doubling within the range is equally likely.
  [[nodiscard]] float scale(double least, double most) const {
    return std::exp(between(std::log(least), std::log(most)));
  }
  [[nodiscard]] float about(double deviation) const { return static_cast<float>(random.gaussian(deviation)); }
  [[nodiscard]] bool chance(double share) const { return between(0, 1) < share; }
  [[nodiscard]] cv::Point2f near(cv::Point2f at, double deviation) const {
    return at + cv::Point2f{about(deviation), about(deviation)};
  }
  [[nodiscard]] cv::Point2f direction() const {
    const float angle = between(0, 2 * CV_PI);
    return {std::cos(angle), std::sin(angle)};
  }
};

/// Places are in cells from the board's top left corner.
using Path = std::vector<cv::Point2f>;
using Figure = std::vector<Path>;

struct Pen {
  float width_cells;
  /// The share of the light that the stroke takes away.
  float depth;
  /// How much the pressure varies along a stroke, from 0 to 1.
  float unevenness = 0;
};

[[nodiscard]] cv::Point2f place_of_pixel(int x, int y);

/// Raises `ink` to the pen's depth along the path.
void draw(cv::Mat1f& ink, const Path& path, const Pen& pen, Dice dice);

/// A line that bows and wavers by about `wobble` of its length.
[[nodiscard]] Path freehand_line(cv::Point2f from, cv::Point2f to, float wobble, Dice dice);

/// These figures reach about 1 from the origin. `wobble` is 0 for a plotter and 1 for a hasty hand.
[[nodiscard]] Figure cross(float wobble, Dice dice);
[[nodiscard]] Figure ring(float wobble, Dice dice);
/// Something that is neither a cross nor a ring.
[[nodiscard]] Figure doodle(Dice dice);

}  // namespace ttt::training
