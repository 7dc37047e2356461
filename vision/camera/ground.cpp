#include "vision/camera/ground.hpp"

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
  constexpr int kStepPx = 5;
  std::vector<Sample> samples;
  for (const game::Cell cell : game::kCells) {
    const cv::Point origin = view.square_at(middle_of(cell)).tl();
    for (int y = 1; y < kCellPx; y += kStepPx) {
      for (int x = 1; x < kCellPx; x += kStepPx) {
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

/// The mean of the samples that resemble `colour`. The square root favours a colour that shows in every cell.
Mode mode_near(const std::vector<Sample>& samples, const cv::Vec3f& colour, const Tolerance& tolerance) {
  const float scale = brightness(colour) + 10;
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

/// Nonzero where a pixel lies on no edge. The blurred rim of a piece would lead the field into the piece.
cv::Mat1b smooth_part(const cv::Mat3f& colours, const Tolerance& tolerance) {
  cv::Mat1b smooth(colours.size(), 255);
  const auto compare = [&](cv::Point one, cv::Point other) {
    Contrast step = contrast_of(colours(one), colours(other));
    step[0] = std::copysign(step[0], tolerance.darker - tolerance.lighter);  // An edge has both sides.
    if (tolerance.strength(step) > 0.7F) smooth(one) = smooth(other) = 0;
  };
  for (int y = 0; y < colours.rows; ++y) {
    for (int x = 0; x < colours.cols; ++x) {
      if (x > 0) compare({x, y}, {x - 1, y});
      if (y > 0) compare({x, y}, {x, y - 1});
    }
  }
  return smooth;
}

/// Nonzero unless a pixel is both darker than the ground and of another hue. Shade keeps the hue; an arm, however
/// blurred its edge, does not.
cv::Mat1b possible_ground(const cv::Mat3f& colours, const cv::Vec3f& ground) {
  cv::Mat1b possible(colours.size());
  std::transform(colours.begin(), colours.end(), possible.begin(), [&](const cv::Vec3f& colour) -> uchar {
    const float light = brightness(colour) / (brightness(ground) + 1);
    const Contrast tint = contrast_of(colour, ground * light);
    return light > 0.88F || std::hypot(tint[1], tint[2]) < 0.17F ? 255 : 0;
  });
  return possible;
}

/// Spreads known colours, which carry their weight in the fourth channel, over the gaps between them.
void fill_from(const cv::Mat4f& known, cv::Mat3f& field) {
  cv::Mat4f near;
  cv::Mat4f far;
  cv::blur(known, near, {5, 5});
  cv::blur(near, far, {13, 13});
  for (int y = 0; y < field.rows; ++y) {
    for (int x = 0; x < field.cols; ++x) {
      constexpr float kOldWeight = 1e-3F;
      const cv::Vec4f sum = near(y, x) + far(y, x) * 0.15F;
      field(y, x) = (cv::Vec3f(sum[0], sum[1], sum[2]) + field(y, x) * kOldWeight) / (sum[3] + kOldWeight);
    }
  }
}

}  // namespace

cv::Vec3f ground_colour(const View& view, const GroundModel& model, float loyalty) {
  const std::vector<Sample> samples = sample_cells(view, model.bare);
  Mode best{model.colour};
  const auto consider = [&](const cv::Vec3f& colour) {
    Mode mode = mode_near(samples, colour, model.tolerance);
    // Of two colours that are about as common, the ground is the one that needs less change in the light.
    mode.support /= 1 + loyalty * static_cast<float>(cv::norm(contrast_of(mode.colour, model.colour)));
    if (mode.support > best.support) best = mode;
  };
  consider(model.colour);
  constexpr std::size_t kCandidateStep = 23;  // Prime, so that candidates come from all over the cells.
  for (std::size_t at = 0; at < samples.size(); at += kCandidateStep) consider(samples[at].colour);
  return mode_near(samples, best.colour, model.tolerance).colour;
}

cv::Mat3f ground_field(const View& view, const cv::Vec3f& colour, const GroundModel& model) {
  // Were much more let in on one side than on the other, the field would be dragged that way.
  Tolerance tolerance = model.tolerance;
  const float tighter = std::min(tolerance.darker, tolerance.lighter);
  tolerance.darker = std::max(std::min(tolerance.darker, 2 * tighter), model.least_followed);
  tolerance.lighter = std::max(std::min(tolerance.lighter, 2 * tighter), model.least_followed);
  const cv::Size grid = view.colours.size() / kStridePx;
  cv::Mat3b small;
  cv::Mat1b usable;
  cv::resize(view.colours, small, grid, 0, 0, cv::INTER_AREA);
  cv::resize(view.seen, usable, grid, 0, 0, cv::INTER_NEAREST);
  const cv::Mat3f colours = small;
  usable &= smooth_part(colours, tolerance) & possible_ground(colours, colour);

  cv::Mat3f field(grid, colour);
  cv::Mat4f known(grid);
  int found_before = 0;
  for (int round = 0; round < kMostRounds; ++round) {
    int found = 0;
    for (int y = 0; y < grid.height; ++y) {
      for (int x = 0; x < grid.width; ++x) {
        const cv::Vec3f& here = colours(y, x);
        const bool ground = usable(y, x) != 0 && tolerance.strength(contrast_of(here, field(y, x))) < 1;
        known(y, x) = ground ? cv::Vec4f(here[0], here[1], here[2], 1) : cv::Vec4f();
        found += ground ? 1 : 0;
      }
    }
    fill_from(known, field);
    if (found <= found_before + 2) break;
    found_before = found;
  }
  cv::Mat3f full;
  cv::resize(field, full, view.colours.size(), 0, 0, cv::INTER_LINEAR);
  return full;
}

}  // namespace ttt::vision
