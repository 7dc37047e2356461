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

SignedParts split_by_sign(const Contrast& units) {
  SignedParts parts;
  for (int part = 0; part < 3; ++part) {
    const int steps = std::clamp(static_cast<int>(units[part] * kStepsPerTolerance), -255, 255);
    parts[2 * part] = static_cast<uchar>(std::max(steps, 0));
    parts[2 * part + 1] = static_cast<uchar>(std::max(-steps, 0));
  }
  return parts;
}

void raise_to(const cv::Mat& least, cv::Mat values) { cv::max(least, values, values); }

/// Raises `lines` to the contrast that runs unbroken along the band.
void trace_line(const Planes& planes, cv::Rect band, bool level, Planes& lines) {
  const auto box = [&](int along, int across) {
    return cv::Mat1b(level ? cv::Size(along, across) : cv::Size(across, along), 1);
  };
  band &= cv::Rect({}, planes.size());
  cv::Mat line;
  cv::dilate(planes(band), line, box(3, 2 * kLineWanderPx + 1));
  cv::erode(line, line, box(kLineLengthPx, 1), {-1, -1}, 1, cv::BORDER_REFLECT);
  cv::dilate(line, line, box(kLineLengthPx + 2, 1));
  raise_to(line, lines(band));
}

Planes grid_lines(const Planes& planes, cv::Rect area) {
  Planes lines = cv::Mat::zeros(planes.size(), planes.type());
  const cv::Rect board = reading_area() - area.tl();
  for (int edge = 0; edge <= kBoardPx; edge += kCellPx) {
    const int from = edge - kLineReachPx;
    trace_line(planes, {board.x, from - area.y, board.width, 2 * kLineReachPx}, true, lines);
    trace_line(planes, {from - area.x, board.y, 2 * kLineReachPx, board.height}, false, lines);
  }
  return lines;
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
  scene.contrast.create(scene.local_background.size());
  Planes planes(view.colours.size());
  for (int y = 0; y < planes.rows; ++y) {
    for (int x = 0; x < planes.cols; ++x) {
      Contrast& here = scene.contrast(y, x);
      here = contrast_of(view.colours(y, x), scene.local_background(y, x));
      planes(y, x) = split_by_sign(tolerance.scaled(here));
    }
  }
  part_lines_from_things(planes, scene);
  cv::connectedComponentsWithStats(scene.strength > 1, scene.patches, scene.patch_stats, scene.patch_middles, 8, CV_32S,
                                   cv::CCL_WU);
  return scene;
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
