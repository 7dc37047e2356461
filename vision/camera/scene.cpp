#include "vision/camera/scene.hpp"

#include <opencv2/imgproc.hpp>

#include <map>
#include <optional>

namespace ttt::vision {
namespace {

/// Contrast is held as bytes here, for OpenCV's fast morphology. Each of its three parts has a plane for either sign.
constexpr float kStepsPerTolerance = 16;
using SignedParts = cv::Vec<uchar, 6>;
using Planes = cv::Mat_<SignedParts>;

/// A grid line is longer than any piece, lies near the edge of a cell, and may slant or bow a little.
constexpr int kLineLengthPx = kCellPx + 7;
constexpr int kLineReachPx = kCellPx * 3 / 10;
constexpr int kLineWanderPx = 2;
constexpr int kThickerThanLinePx = 23;

constexpr int kLeastPatchPx = 4;
constexpr int kLargestPiecePx = kCellPx * 11 / 10;

/// Fills in the scene's contrast, and returns it as planes. It works on four pixels at a time.
Planes measure_contrast(Scene& scene) {
  constexpr int kLanes = 4;
  using Floats = float __attribute__((vector_size(kLanes * sizeof(float))));
  using Ints = int __attribute__((vector_size(kLanes * sizeof(int))));
  const Tolerance& tolerance = scene.tolerance;
  const std::array<float, 6> limits{tolerance.lighter, -tolerance.darker, tolerance.hue,
                                    -tolerance.hue,    tolerance.hue,     -tolerance.hue};
  std::array<float, 6> gains{};
  std::ranges::transform(limits, gains.begin(), [](float limit) { return kStepsPerTolerance / limit; });

  const cv::Mat3f colours = scene.view.colours;
  scene.contrast.create(colours.size());
  Planes planes(colours.size());
  const auto gather = [](const cv::Vec3f* at) {
    const auto channel = [&](int part) { return Floats{at[0][part], at[1][part], at[2][part], at[3][part]}; };
    return std::array{channel(0), channel(1), channel(2)};
  };
  for (int y = 0; y < planes.rows; ++y) {
    for (int start = 0; start < planes.cols; start += kLanes) {
      const int x = std::min(start, planes.cols - kLanes);
      const std::array<Floats, 3> parts = contrast_parts(gather(colours[y] + x), gather(scene.local_background[y] + x));
      Contrast* const contrast = scene.contrast[y] + x;
      SignedParts* const signed_parts = planes[y] + x;
#pragma GCC unroll 4
      for (int lane = 0; lane < kLanes; ++lane) contrast[lane] = {parts[0][lane], parts[1][lane], parts[2][lane]};
#pragma GCC unroll 6
      for (int plane = 0; plane < 6; ++plane) {
        const Floats steps = larger(parts[plane / 2] * gains[plane], Floats{});
        const Ints bytes = __builtin_convertvector(steps < 255 ? steps : 255, Ints);
#pragma GCC unroll 4
        for (int lane = 0; lane < kLanes; ++lane) signed_parts[lane][plane] = static_cast<uchar>(bytes[lane]);
      }
    }
  }
  return planes;
}

/// Replaces each value by the least or the greatest of those in the `length` rows round it. It doubles the reach at
/// each step, which takes a fraction of the time of cv::erode() and cv::dilate().
cv::Mat extreme_along(const cv::Mat& values, int length, bool least) {
  cv::Mat padded;
  cv::copyMakeBorder(values, padded, length / 2, length / 2, 0, 0, cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
  cv::Mat next(padded.size(), padded.type());
  int rows = padded.rows;
  for (int reach = 1; reach < length;) {
    const int step = std::min(reach, length - reach);
    rows -= step;
    cv::Mat result = next.rowRange(0, rows);
    const cv::Mat here = padded.rowRange(0, rows);
    const cv::Mat further = padded.rowRange(step, rows + step);
    if (least) {
      cv::min(here, further, result);
    } else {
      cv::max(here, further, result);
    }
    std::swap(padded, next);
    reach += step;
  }
  return padded.rowRange(0, rows);
}

/// Returns the contrast that runs unbroken down the bands in which the board's upright lines lie.
cv::Mat upright_lines(const cv::Mat& planes, cv::Point origin) {
  const cv::Rect board = reading_area() - origin;
  const cv::Rect all = cv::Rect(-kLineReachPx - origin.x, board.y, kBoardPx + 2 * kLineReachPx, board.height) &
                       cv::Rect({}, planes.size());
  cv::Mat widened;
  cv::dilate(planes(all), widened, cv::Mat1b(3, 2 * kLineWanderPx + 1, 1));
  const cv::Mat unbroken = extreme_along(extreme_along(widened, kLineLengthPx, true), kLineLengthPx + 2, false);
  cv::Mat lines = cv::Mat::zeros(planes.size(), planes.type());
  for (int edge = 0; edge <= kBoardPx; edge += kCellPx) {
    const cv::Rect band = cv::Rect(edge - kLineReachPx - origin.x, board.y, 2 * kLineReachPx, board.height) & all;
    unbroken(band - all.tl()).copyTo(lines(band));
  }
  return lines;
}

Planes grid_lines(const Planes& planes, cv::Rect area) {
  const cv::Mat level_lines = upright_lines(planes.t(), {area.y, area.x}).t();
  return cv::Mat(cv::max(upright_lines(planes, area.tl()), level_lines));
}

cv::Mat1f strength_of(const Planes& planes) {
  cv::Mat1f strength(planes.size());
  for (int y = 0; y < planes.rows; ++y) {
    for (int x = 0; x < planes.cols; ++x) {
      const SignedParts& parts = planes(y, x);
      const cv::Vec3i sizes(parts[0] + parts[1], parts[2] + parts[3], parts[4] + parts[5]);
      strength(y, x) = static_cast<float>(sizes.dot(sizes)) * (1 / (kStepsPerTolerance * kStepsPerTolerance));
    }
  }
  cv::sqrt(strength, strength);
  return strength;
}

/// Returns a mask of what is too broad for a line and too long for a piece, such as an arm or the trolley.
cv::Mat1b large_obstructions(const cv::Mat1f& strength, cv::Rect board) {
  const cv::Mat1b box(kThickerThanLinePx, kThickerThanLinePx, 1);
  cv::Mat1b cores;
  cv::erode(strength(board) > 1, cores, box, {-1, -1}, 1, cv::BORDER_CONSTANT, 0);
  std::vector<std::vector<cv::Point>> outlines;
  cv::findContours(cores, outlines, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE, board.tl());
  std::erase_if(outlines, [](const std::vector<cv::Point>& outline) {
    const cv::Rect core = cv::boundingRect(outline);
    return std::max(core.width, core.height) + kThickerThanLinePx <= kLargestPiecePx + kCellPx / 4;
  });
  cv::Mat1b found = cv::Mat1b::zeros(strength.size());
  if (outlines.empty()) return found;
  cv::fillPoly(found, outlines, 255);
  cv::dilate(found, found, box);
  return found;
}

/// A line is not equally strong all along, so it accounts for up to twice its weakest stretch. A piece of another
/// colour that lies across it still shows, in the other planes.
void part_lines_from_things(const Planes& planes, Scene& scene) {
  const cv::Rect area = scene.view.area;
  const Planes lines = grid_lines(planes, area);
  Planes rest;
  cv::subtract(planes, lines, rest);
  cv::subtract(rest, lines, rest);
  scene.strength = strength_of(rest);
  const cv::Mat1f whole = strength_of(planes);
  whole.copyTo(scene.strength, large_obstructions(whole, board_with_margin(0) - area.tl()));
  scene.lines = whole - scene.strength;
  for (cv::Mat1f part : {scene.strength, scene.lines}) part.setTo(0, ~scene.view.seen);
}

/// Fills in the statistics of each patch but the background. Going by runs of pixels, and passing over the background,
/// takes a fraction of the time of cv::connectedComponentsWithStats().
void measure_patches(Scene& scene, int count) {
  std::vector<cv::Rect> boxes(static_cast<std::size_t>(count));
  scene.patch_stats = cv::Mat1i::zeros(count, cv::CC_STAT_MAX);
  scene.patch_middles = cv::Mat1d::zeros(count, 2);
  for (int y = 0; y < scene.patches.rows; ++y) {
    const int* const row = scene.patches[y];
    const int* const end = row + scene.patches.cols;
    for (const int* run = row; run != end;) {
      const int patch = *run;
      const auto x = static_cast<int>(run - row);
      run = std::find_if(run, end, [patch](int other) { return other != patch; });
      if (patch == 0) continue;
      const int length = static_cast<int>(run - row) - x;
      boxes[static_cast<std::size_t>(patch)] |= cv::Rect(x, y, length, 1);
      scene.patch_stats(patch, cv::CC_STAT_AREA) += length;
      scene.patch_middles(patch, 0) += length * (x + (length - 1) / 2.0);
      scene.patch_middles(patch, 1) += length * y;
    }
  }
  for (int patch = 1; patch < count; ++patch) {
    const cv::Rect box = boxes[static_cast<std::size_t>(patch)];
    std::ranges::copy(std::array{box.x, box.y, box.width, box.height}, scene.patch_stats[patch]);
    for (const int axis : {0, 1}) scene.patch_middles(patch, axis) /= scene.patch_stats(patch, cv::CC_STAT_AREA);
  }
}

cv::Rect patch_box(const Scene& scene, int patch) {
  const int* const stats = scene.patch_stats[patch];
  return {stats[cv::CC_STAT_LEFT], stats[cv::CC_STAT_TOP], stats[cv::CC_STAT_WIDTH], stats[cv::CC_STAT_HEIGHT]};
}

float offset_in(cv::Rect square, cv::Point2f at) {
  const cv::Point2f from_middle = at - cv::Point2f(square.tl()) - cv::Point2f(kCellPx - 1, kCellPx - 1) / 2;
  return std::max(std::abs(from_middle.x), std::abs(from_middle.y)) / kCellPx;
}

void measure_position(cv::Rect square, Thing& thing) {
  // The grid lines lie further than this from the middle of a cell.
  constexpr float kInnerOffsetCells = 0.41F;
  const cv::Scalar mean = cv::mean(thing.pixels);
  thing.offset = offset_in(square, cv::Point2d(mean[0], mean[1]));
  const auto inner =
      std::ranges::count_if(thing.pixels, [&](cv::Point at) { return offset_in(square, at) < kInnerOffsetCells; });
  thing.inner_area = static_cast<float>(inner) / (kCellPx * kCellPx);
}

/// A patch no larger than a cell belongs whole to the place that holds its middle, or to both if that is on the
/// line between two. A larger one is shared out.
std::optional<Thing> thing_from_patch(const Scene& scene, int patch, cv::Rect square) {
  constexpr float kMostOffsetOfPatchCells = 0.53F;
  const cv::Rect box = patch_box(scene, patch);
  Thing thing{.patch = patch, .cut = std::max(box.width, box.height) > kLargestPiecePx};
  const cv::Point2d middle(scene.patch_middles(patch, 0), scene.patch_middles(patch, 1));
  if (!thing.cut && offset_in(square, middle) > kMostOffsetOfPatchCells) return std::nullopt;
  const cv::Rect part = thing.cut ? box & square : box;
  for (int y = part.y; y < part.br().y; ++y) {
    for (int x = part.x; x < part.br().x; ++x) {
      if (scene.patches(y, x) == patch) thing.pixels.emplace_back(x, y);
    }
  }
  if (thing.pixels.size() < kLeastPatchPx) return std::nullopt;
  measure_position(square, thing);
  return thing;
}

/// Joins to the first thing those that nearly touch it, except for scraps along the edge of the cell and for
/// what is much fainter, such as a sliver of shadow.
void join_strokes(const Scene& scene, std::vector<Thing>& things, cv::Rect square) {
  constexpr float kMostOffsetOfStrokeCells = 0.36F;
  constexpr float kLeastShareOfPeak = 0.45F;
  constexpr int kGapPx = 4;
  const auto peak = [&](const Thing& thing) {
    return scene.strength(std::ranges::max(thing.pixels, {}, [&](cv::Point at) { return scene.strength(at); }));
  };
  for (std::size_t at = 1; at < things.size(); ++at) {
    const cv::Rect reach = grown(cv::boundingRect(things[0].pixels), kGapPx);
    if (things[at].offset > kMostOffsetOfStrokeCells || (reach & cv::boundingRect(things[at].pixels)).empty()) continue;
    if (peak(things[at]) < kLeastShareOfPeak * peak(things[0])) continue;
    things[0].pixels.insert(things[0].pixels.end(), things[at].pixels.begin(), things[at].pixels.end());
    things[0].cut |= things[at].cut;
    measure_position(square, things[0]);
    things.erase(things.begin() + static_cast<std::ptrdiff_t>(at));
    at = 0;
  }
}

}  // namespace

Scene segment(const View& view, const cv::Vec3f& background, const BackgroundModel& model) {
  const Tolerance& tolerance = model.tolerance;
  Scene scene{.view = view, .background = background, .tolerance = tolerance};
  scene.local_background = background_by_pixel(view, background, model);
  part_lines_from_things(measure_contrast(scene), scene);
  measure_patches(scene, cv::connectedComponents(scene.strength > 1, scene.patches, 8, CV_32S, cv::CCL_WU));
  return scene;
}

cv::Point2f offset_from(const Scene& scene, Point middle, cv::Point2f pixel) {
  return (pixel - cv::Point2f(scene.view.square_at(middle).tl()) - cv::Point2f(kCellPx - 1, kCellPx - 1) / 2) / kCellPx;
}

std::vector<Thing> things_at(const Scene& scene, Point middle) {
  // Each pixel adds its strength to a thing's prominence, with a weight that falls towards the edge of the cell.
  constexpr float kMostCountedStrength = 3.0F;
  constexpr float kWeightlessOffsetCells = 0.55F;
  constexpr float kLeastWeight = 0.05F;
  constexpr float kMostWeight = 0.25F;

  const cv::Rect square = scene.view.square_at(middle);
  std::multimap<float, Thing, std::greater<>> by_prominence;
  for (int patch = 1; patch < scene.patch_stats.rows; ++patch) {
    if ((patch_box(scene, patch) & square).empty()) continue;
    std::optional<Thing> thing = thing_from_patch(scene, patch, square);
    if (!thing) continue;
    float prominence = 0;
    for (const cv::Point at : thing->pixels) {
      prominence += std::min(scene.strength(at), kMostCountedStrength) *
                    std::clamp(kWeightlessOffsetCells - offset_in(square, at), kLeastWeight, kMostWeight);
    }
    by_prominence.emplace(prominence, std::move(*thing));
  }
  std::vector<Thing> things;
  for (auto& [prominence, thing] : by_prominence) things.push_back(std::move(thing));
  join_strokes(scene, things, square);
  return things;
}

}  // namespace ttt::vision
