#include "vision/camera/recognise.hpp"

#include <fmt/core.h>

#include <limits>

#include "base/log.hpp"

namespace ttt::vision {
namespace {

using game::Piece;

/// These are limits on a Difference. A thing is of a kind only if it is this near to an example, and if the nearest
/// kind leads the next by kClearLead.
constexpr float kMostDifference = 24;
constexpr float kMostDifferenceIfGrey = 17;
constexpr float kMostDifferenceIfCut = 9;
constexpr float kMostShapeDifference = 9;
constexpr float kClearLead = 4;
/// Where colour alone names the kind, a piece may have any shape: it may lie on its side, or be half hidden.
constexpr float kDecisiveColourLead = 14;
constexpr float kShapeDifferenceCap = 8;

struct Match {
  const Example* example = nullptr;
  Difference difference{.hue = std::numeric_limits<float>::infinity()};
};

/// Returns the nearest example, and the nearest example of another kind.
std::pair<Match, Match> nearest_two(const Appearance& appearance, const PieceModel& model) {
  const auto nearest_but = [&](const Example* taken) {
    Match best;
    for (const Example& example : model.examples) {
      if (taken != nullptr && example.piece == taken->piece) continue;
      const Difference apart = difference(appearance, example.appearance);
      if (apart.total() < best.difference.total()) best = {&example, apart};
    }
    return best;
  };
  const Match first = nearest_but(nullptr);
  return {first, nearest_but(first.example)};
}

/// How clearly the nearest kind beats the next. Two kinds may look much alike, and then it is enough to be several
/// times nearer to one: overall, or in colour if the thing is solid and has just the example's form.
float lead_of(const Match& first, const Match& second) {
  constexpr float kLeadPerRatio = 0.8F;
  constexpr float kDifferenceOffset = 0.1F;
  constexpr float kMostThinnessOfSolid = 0.2F;
  constexpr int kMostDifferenceOfSameForm = 1;

  const Difference& near = first.difference;
  const Difference& far = second.difference;
  const auto times = [](float nearer, float farther) { return kLeadPerRatio * farther / (nearer + kDifferenceOffset); };
  const bool same_form =
      first.example->appearance.thinness < kMostThinnessOfSolid && near.size + near.shape < kMostDifferenceOfSameForm;
  return std::max({far.total() - near.total(), times(near.total(), far.total()),
                   same_form ? times(near.colour(), far.colour()) : 0});
}

/// Whether a thing lacks the hue of a vivid example. The Difference alone would miss this, because a dark, vivid colour
/// is at no great angle from black.
bool lacks_hue(const Appearance& appearance, const Appearance& example) {
  constexpr float kLeastShareOfHue = 0.4F;
  const Contrast own = cv::normalize(appearance.colour);
  const Contrast wanted = cv::normalize(example.colour);
  return vivid(example) && own[1] * wanted[1] + own[2] * wanted[2] < kLeastShareOfHue * (1 - wanted[0] * wanted[0]);
}

/// Whether a thing has the size of its nearest example, and lies where it can be given to one cell.
bool fits_in_size(const Thing& thing, const Appearance& appearance, const Example& nearest) {
  // Sizes are multiples of the example's extent. Pen strokes vary more than solid pieces, so thinness widens the range.
  constexpr float kLeastSizeIfVivid = 0.2F;
  constexpr float kLeastSize = 0.45F;
  constexpr float kSmallerIfThin = 0.25F;
  constexpr float kMostSizeOfMark = 1.6F;
  constexpr float kMostSizeIfCut = 1.7F;
  constexpr float kMostSize = 2.2F;
  constexpr float kLargerIfThin = 2.5F;
  // A small grey thing may be a scrap of a grid line, so it must lie nearer to the middle of the cell.
  constexpr float kSmallSize = 0.6F;
  constexpr float kMostOffsetIfSmallCells = 0.33F;
  constexpr float kMostOffsetCells = 0.47F;

  const Appearance& example = nearest.appearance;
  const float share = appearance.extent / example.extent;
  const bool whole_and_vivid = vivid(example) && !thing.cut;
  const float least = whole_and_vivid ? kLeastSizeIfVivid : kLeastSize - kSmallerIfThin * example.thinness;
  const float most = nearest.piece == Piece::kEmpty
                         ? kMostSizeOfMark
                         : (thing.cut ? kMostSizeIfCut : kMostSize) + kLargerIfThin * example.thinness;
  return share >= least && share <= most &&
         thing.offset <= (share < kSmallSize && !vivid(example) ? kMostOffsetIfSmallCells : kMostOffsetCells);
}

/// Whether a thing ends as a piece does. Glare fades out, and a shadow or a finger goes on beyond a grid line. A good
/// likeness excuses that, since pieces also touch lines of their own colour.
bool ends_cleanly(const Appearance& appearance, const Appearance& example, const Difference& apart) {
  constexpr float kMostOpenness = 0.4F;
  constexpr float kMostExtraOpenness = 0.3F;
  constexpr int kDifferenceThatExcusesOpenness = 4;
  constexpr int kMoreExcusedIfThin = 8;
  // A thing needs a share of its example's sharpness, and a smaller share if it is otherwise very like the example.
  constexpr int kCloseDifference = 5;
  constexpr float kLeastSharpShareIfClose = 0.2F;
  constexpr float kLeastSharpShare = 0.4F;
  constexpr float kSharpnessOfDisc = 7.0F;

  const bool open = appearance.openness > std::max(kMostOpenness, example.openness + kMostExtraOpenness) &&
                    apart.total() > kDifferenceThatExcusesOpenness + kMoreExcusedIfThin * example.thinness;
  return !open &&
         appearance.sharpness >= (apart.total() < kCloseDifference ? kLeastSharpShareIfClose : kLeastSharpShare) *
                                     std::min(example.sharpness, kSharpnessOfDisc);
}

}  // namespace

bool vivid(const Appearance& appearance) {
  // The highest and lowest of blue, green and red must differ by a share of the highest, and by some levels for noise.
  constexpr float kLeastSaturation = 0.15F;
  constexpr int kNoiseLevels = 12;
  constexpr float kLeastHueContrast = 0.15F;
  constexpr float kLeastHuePerLightness = 0.5F;

  const auto [least, most] =
      std::minmax({appearance.raw_colour[0], appearance.raw_colour[1], appearance.raw_colour[2]});
  const float hue = std::hypot(appearance.colour[1], appearance.colour[2]);
  return most - least > kLeastSaturation * most + kNoiseLevels &&
         hue > std::max(kLeastHueContrast, kLeastHuePerLightness * std::abs(appearance.colour[0]));
}

std::optional<CellReading> recognise(const Thing& thing, const Appearance& appearance, const PieceModel& model) {
  // Pen strokes differ more from one another than solid pieces do, so the limits rise with the example's thinness.
  constexpr int kMoreDifferenceIfThin = 10;
  constexpr float kMoreShapeIfThinAndColourDecides = 14.0F;
  constexpr float kMoreShapeIfThin = 7.0F;

  const auto [first, second] = nearest_two(appearance, model);
  const Appearance& example = first.example->appearance;
  Difference apart = first.difference;
  const float lead = lead_of(first, second);
  log::debug(
      fmt::format("A thing of {:.2f} cells, {:.2f} off centre{}, is nearest to {}: hue {:.1f}, depth {:.1f}, size "
                  "{:.1f}, shape {:.1f}, lead {:.1f}; open {:.2f}, sharp {:.1f}.",
                  appearance.area, thing.offset, thing.cut ? " and cut" : "", static_cast<char>(first.example->piece),
                  apart.hue, apart.depth, apart.size, apart.shape, lead, appearance.openness, appearance.sharpness));
  if (!fits_in_size(thing, appearance, *first.example) || !ends_cleanly(appearance, example, apart) ||
      lacks_hue(appearance, example))
    return std::nullopt;

  const bool colour_decides = !thing.cut && second.difference.colour() - apart.colour() > kDecisiveColourLead;
  if (colour_decides && vivid(example)) apart.shape = std::min(apart.shape, kShapeDifferenceCap);
  const float limit_if_whole = vivid(example) ? kMostDifference : kMostDifferenceIfGrey;
  const float limit = (thing.cut ? kMostDifferenceIfCut : limit_if_whole) + kMoreDifferenceIfThin * example.thinness;
  if (apart.shape >
      kMostShapeDifference + (colour_decides ? kMoreShapeIfThinAndColourDecides : kMoreShapeIfThin) * example.thinness)
    return std::nullopt;
  if (apart.total() > limit || apart.hue > kMostHueDifference || lead < kClearLead) return std::nullopt;
  return CellReading{first.example->piece, std::min(1 - 0.5 * apart.total() / limit, 1 - 0.5 * kClearLead / lead)};
}

}  // namespace ttt::vision
