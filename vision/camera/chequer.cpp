#include "vision/camera/chequer.hpp"

#include <opencv2/imgproc.hpp>

#include "vision/camera/background.hpp"
#include "vision/camera/statistics.hpp"

namespace ttt::vision {
namespace {

/// Returns the colour near the four corners of a cell.
cv::Vec3f rim_colour(const View& view, game::Cell cell) {
  constexpr int kInsetPx = kCellPx / 9;
  constexpr int kPatchPx = kCellPx / 9;
  const cv::Rect square = shrunk(view.square_at(middle_of(cell)), kInsetPx);
  std::vector<cv::Vec3b> colours;
  for (const int y : {square.y, square.br().y - kPatchPx}) {
    for (const int x : {square.x, square.br().x - kPatchPx}) {
      const cv::Mat3b patch = view.colours({x, y, kPatchPx, kPatchPx});
      colours.insert(colours.end(), patch.begin(), patch.end());
    }
  }
  return median_colour(colours);
}

float apart(const cv::Vec3f& colour, const cv::Vec3f& ground) {
  return Tolerance{}.strength(contrast_of(colour, ground));
}

}  // namespace

Grounds grounds_of(const View& view) {
  std::array<std::vector<cv::Vec3f>, 2> rims;
  for (const game::Cell cell : game::kCells) rims[cell.number % 2].push_back(rim_colour(view, cell));
  return {median_colour(rims[0]), median_colour(rims[1])};
}

bool is_chequered(const View& view) {
  constexpr float kLeastStrengthBetween = 0.7F;
  constexpr float kMostSpreadAsShareOfGap = 0.4F;
  const Grounds grounds = grounds_of(view);
  const double gap = cv::norm(grounds[0] - grounds[1]);
  // Pieces that fill their cells and stand in turn would not leave the rim of every cell so near to its ground.
  return apart(grounds[0], grounds[1]) > kLeastStrengthBetween &&
         std::ranges::all_of(game::kCells, [&](game::Cell cell) {
           return cv::norm(rim_colour(view, cell) - grounds[cell.number % 2]) < kMostSpreadAsShareOfGap * gap;
         });
}

bool hides(const Grounds& grounds, const cv::Vec3f& piece) {
  constexpr float kLeastStrengthOfPiece = 1.3F;
  return std::min(apart(piece, grounds[0]), apart(piece, grounds[1])) < kLeastStrengthOfPiece;
}

View painted_plain(const View& view) {
  // The corners may be this far out, so the paint goes as far beyond a square.
  constexpr int kOverlapPx = kCellPx / 6;
  const Grounds grounds = grounds_of(view);
  const int dark = brightness(grounds[0]) < brightness(grounds[1]) ? 0 : 1;
  const cv::Vec3f gap = grounds[1 - dark] - grounds[dark];
  View plain{view.area, view.colours.clone(), view.seen};
  for (const game::Cell cell : game::kCells) {
    if (cell.number % 2 != dark) continue;
    const cv::Rect square = view.square_at(middle_of(cell));
    for (int y = square.y - kOverlapPx; y < square.br().y + kOverlapPx; ++y) {
      for (int x = square.x - kOverlapPx; x < square.br().x + kOverlapPx; ++x) {
        const cv::Vec3f colour = view.colours(y, x);
        // Along the edge of a square, the two colours are blurred into each other.
        const float paleness = shrunk(square, kOverlapPx).contains({x, y})
                                   ? 0
                                   : std::clamp((colour - grounds[dark]).dot(gap) / (gap.dot(gap) + 1), 0.0F, 1.0F);
        if (paleness < 1 && apart(colour, grounds[dark] + gap * paleness) < 1)
          plain.colours(y, x) = colour + gap * (1 - paleness);
      }
    }
  }
  return plain;
}

}  // namespace ttt::vision
