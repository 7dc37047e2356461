#include "vision/camera/background.hpp"

#include <opencv2/imgproc.hpp>

#include <numeric>

namespace ttt::vision {
namespace {

/// Light changes slowly across a board, so it is followed on a coarser grid.
constexpr int kStridePx = 4;
constexpr int kMostRounds = 12;

struct Sample {
  cv::Vec3f colour;
  float weight;
  std::size_t cell;
};

std::vector<Sample> sample_cells(const View& view, const cv::Mat1f& bare) {
  constexpr int kSampleStepPx = 5;
  std::vector<Sample> samples;
  for (const game::Cell cell : game::kCells) {
    const cv::Point origin = view.square_at(middle_of(cell)).tl();
    for (int y = 1; y < kCellPx; y += kSampleStepPx) {
      for (int x = 1; x < kCellPx; x += kSampleStepPx) {
        const cv::Point at = origin + cv::Point(x, y);
        if (view.seen(at) != 0) samples.push_back({view.colours(at), bare(y, x) * bare(y, x), cell.index()});
      }
    }
  }
  return samples;
}

struct Mode {
  cv::Vec3f colour;
  float support = 0;
};

/// Returns the mean of the samples that resemble `colour`. The square root favours a colour that shows in every cell.
Mode mode_near(const std::vector<Sample>& samples, const cv::Vec3f& colour, const Tolerance& tolerance) {
  // The offset keeps the tolerance from shrinking to nothing on a black board.
  constexpr int kDarkOffsetLevels = 10;
  const float scale = brightness(colour) + kDarkOffsetLevels;
  const float reach = scale * std::min(tolerance.darker, tolerance.lighter);
  const float hue_reach = scale * tolerance.hue;
  std::array<float, 9> weights{};
  cv::Vec3f sum;
  for (const Sample& sample : samples) {
    const float lighter = brightness(sample.colour) - brightness(colour);
    if (std::abs(lighter) > reach) continue;
    const cv::Vec3f tint = sample.colour - colour * (1 + lighter / scale);
    if (tint.dot(tint) > hue_reach * hue_reach) continue;
    weights[sample.cell] += sample.weight;
    sum += sample.colour * sample.weight;
  }
  const float total = std::accumulate(weights.begin(), weights.end(), 0.0F);
  Mode mode{total > 0 ? sum / total : colour};
  for (const float weight : weights) mode.support += std::sqrt(weight);
  return mode;
}

/// Returns a mask of the pixels that lie on no edge. Without it, the blurred rim of a piece would lead the estimate of
/// the background into the piece.
cv::Mat1b smooth_part(const cv::Mat3f& colours, const Tolerance& tolerance) {
  constexpr float kLeastEdgeStrength = 0.7F;
  cv::Mat1b smooth(colours.size(), 255);
  const auto compare = [&](cv::Point one, cv::Point other) {
    Contrast step = contrast_of(colours(one), colours(other));
    // An edge is a step up from one side and a step down from the other, so the tighter limit applies.
    step[0] = std::copysign(step[0], tolerance.darker - tolerance.lighter);
    if (tolerance.strength(step) > kLeastEdgeStrength) smooth(one) = smooth(other) = 0;
  };
  for (int y = 0; y < colours.rows; ++y) {
    for (int x = 0; x < colours.cols; ++x) {
      if (x > 0) compare({x, y}, {x - 1, y});
      if (y > 0) compare({x, y}, {x, y - 1});
    }
  }
  return smooth;
}

/// Returns a mask that leaves out the pixels that are both darker than the background and of another hue. Shade keeps
/// the hue; an arm, however blurred its edge, does not.
cv::Mat1b possible_background(const cv::Mat3f& colours, const cv::Vec3f& background) {
  constexpr float kLeastUnshadedLight = 0.88F;
  constexpr float kMostHueContrastOfShade = 0.17F;
  cv::Mat1b possible(colours.size());
  std::transform(colours[0], colours[0] + colours.total(), possible[0], [&](const cv::Vec3f& colour) -> uchar {
    const float light = brightness(colour) / (brightness(background) + 1);
    if (light > kLeastUnshadedLight) return 255;
    const Contrast tint = contrast_of(colour, background * light);
    return std::hypot(tint[1], tint[2]) < kMostHueContrastOfShade ? 255 : 0;
  });
  return possible;
}

/// Returns a mask of the coarse pixels that no dark line runs through. A thin line darkens them too little for them to
/// be ruled out by their colour, but enough to drag the estimate down between two pieces.
cv::Mat1b free_of_lines(const cv::Mat3b& colours, const cv::Mat3b& coarse) {
  constexpr double kLeastShareOfMean = 0.62;
  constexpr int kNoiseLevels = 6;
  cv::Mat1b darkest;
  cv::cvtColor(colours, darkest, cv::COLOR_BGR2GRAY);
  cv::erode(darkest, darkest, cv::Mat1b(kStridePx, kStridePx, 1), {0, 0});
  cv::resize(darkest, darkest, coarse.size(), 0, 0, cv::INTER_NEAREST);
  cv::Mat1b mean;
  cv::cvtColor(coarse, mean, cv::COLOR_BGR2GRAY);
  return darkest >= mean * kLeastShareOfMean - kNoiseLevels;
}

/// Spreads known colours, which carry their weight in the fourth channel, over the gaps between them.
void fill_from(const cv::Mat4f& known, cv::Mat3f& local_background) {
  constexpr int kNearBlurPx = 5;
  constexpr int kFarBlurPx = 13;
  constexpr float kFarWeight = 0.15F;
  cv::Mat4f near;
  cv::Mat4f far;
  cv::blur(known, near, {kNearBlurPx, kNearBlurPx});
  cv::blur(near, far, {kFarBlurPx, kFarBlurPx});
  for (int y = 0; y < local_background.rows; ++y) {
    for (int x = 0; x < local_background.cols; ++x) {
      constexpr float kOldWeight = 1e-3F;
      const cv::Vec4f sum = near(y, x) + far(y, x) * kFarWeight;
      local_background(y, x) =
          (cv::Vec3f(sum[0], sum[1], sum[2]) + local_background(y, x) * kOldWeight) / (sum[3] + kOldWeight);
    }
  }
}

}  // namespace

cv::Vec3f background_colour(const View& view, const BackgroundModel& model, float change_penalty) {
  const std::vector<Sample> samples = sample_cells(view, model.bare);
  Mode best{model.colour};
  const auto consider = [&](const cv::Vec3f& colour) {
    Mode mode = mode_near(samples, colour, model.tolerance);
    // Of two colours that are about as common, the background is the one that needs less change in the light.
    mode.support /= 1 + change_penalty * static_cast<float>(cv::norm(contrast_of(mode.colour, model.colour)));
    if (mode.support > best.support) best = mode;
  };
  consider(model.colour);
  // The step is a prime, so that candidates come from all over the cells.
  constexpr std::size_t kCandidateStep = 23;
  for (std::size_t at = 0; at < samples.size(); at += kCandidateStep) consider(samples[at].colour);
  return mode_near(samples, best.colour, model.tolerance).colour;
}

cv::Mat3f background_by_pixel(const View& view, const cv::Vec3f& colour, const BackgroundModel& model) {
  constexpr int kMostImbalance = 2;
  // The estimate has settled once a round adds no more than this many pixels to the background.
  constexpr int kSettledGainPx = 2;
  // If much more were accepted on the darker side than on the lighter, or the reverse, the estimate would drift that
  // way.
  Tolerance tolerance = model.tolerance;
  const float tighter = std::min(tolerance.darker, tolerance.lighter);
  tolerance.darker = std::max(std::min(tolerance.darker, kMostImbalance * tighter), model.least_followed);
  tolerance.lighter = std::max(std::min(tolerance.lighter, kMostImbalance * tighter), model.least_followed);
  const cv::Size grid = view.colours.size() / kStridePx;
  cv::Mat3b small;
  cv::Mat1b usable;
  cv::resize(view.colours, small, grid, 0, 0, cv::INTER_AREA);
  cv::resize(view.seen, usable, grid, 0, 0, cv::INTER_NEAREST);
  const cv::Mat3f colours = small;
  usable &= smooth_part(colours, tolerance) & possible_background(colours, colour) & free_of_lines(view.colours, small);

  cv::Mat3f local_background(grid, colour);
  cv::Mat4f known(grid);
  int found_before = 0;
  for (int round = 0; round < kMostRounds; ++round) {
    int found = 0;
    for (int y = 0; y < grid.height; ++y) {
      for (int x = 0; x < grid.width; ++x) {
        const cv::Vec3f& here = colours(y, x);
        const bool background = usable(y, x) != 0 && tolerance.strength(contrast_of(here, local_background(y, x))) < 1;
        known(y, x) = background ? cv::Vec4f(here[0], here[1], here[2], 1) : cv::Vec4f();
        found += background ? 1 : 0;
      }
    }
    fill_from(known, local_background);
    if (found <= found_before + kSettledGainPx) break;
    found_before = found;
  }
  cv::Mat3f full;
  cv::resize(local_background, full, view.colours.size(), 0, 0, cv::INTER_LINEAR);
  return full;
}

}  // namespace ttt::vision
