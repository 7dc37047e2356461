#include <fmt/core.h>
#include <opencv2/imgproc.hpp>

#include "base/error.hpp"
#include "base/log.hpp"
#include "vision/camera/chequer.hpp"
#include "vision/camera/pieces.hpp"
#include "vision/camera/statistics.hpp"
#include "vision/error_codes.hpp"

namespace ttt::vision {
namespace {

using game::Piece;

/// A piece should be this many times as far from the background as the tolerance, so that it still shows at half
/// strength.
constexpr float kWantedStrength = 2.6F;
/// Two examples whose Difference is below this look the same.
constexpr float kLeastDifferenceOfKinds = 0.7F;
constexpr Tolerance kTightest{.darker = 0.05F, .lighter = 0.04F, .hue = 0.035F};

cv::Rect inner_part(cv::Rect square) { return shrunk(square, kCellPx / 5); }

void require_every_kind(std::span<const KnownView> known_views) {
  for (const Piece piece : {Piece::kVisitor, Piece::kRobot, Piece::kEmpty}) {
    if (std::ranges::any_of(known_views, [&](const KnownView& one) { return !one.board.cells(piece).empty(); }))
      continue;
    throw bad_input(codes::kCalibrationIncomplete, fmt::format("The calibration shows no {}.", name_of(piece)),
                    "Photograph a board with an X, an O and an empty cell, or add another photograph.");
  }
}

bool has_empty_cell(const KnownView& known_view) { return !known_view.board.cells(Piece::kEmpty).empty(); }

/// Returns the median colour of the empty cells.
cv::Vec3f empty_colour(const KnownView& known_view) {
  std::vector<cv::Vec3b> colours;
  for (const game::Cell cell : known_view.board.cells(Piece::kEmpty)) {
    const cv::Mat3b inner = known_view.view.colours(inner_part(known_view.view.square_at(middle_of(cell))));
    colours.insert(colours.end(), inner.begin(), inner.end());
  }
  return median_colour(colours);
}

/// Where a photograph has empty cells, the background's colour need not be guessed. One that has none was most
/// likely taken in much the same light.
std::vector<Scene> segment_all(std::span<const KnownView> known_views, const BackgroundModel& background) {
  constexpr float kStrongChangePenalty = 8;
  std::vector<Scene> scenes;
  for (const KnownView& known_view : known_views) {
    const cv::Vec3f colour = has_empty_cell(known_view)
                                 ? empty_colour(known_view)
                                 : background_colour(known_view.view, background, kStrongChangePenalty);
    scenes.push_back(segment(known_view.view, colour, background));
  }
  return scenes;
}

/// Calls `visit` with the scene, the place and the content of every cell.
template <typename Visit>
void for_each_cell(std::span<const KnownView> known_views, const std::vector<Scene>& scenes, Visit visit) {
  for (std::size_t at = 0; at < known_views.size(); ++at) {
    for (const game::Cell cell : game::kCells) visit(scenes[at], middle_of(cell), known_views[at].board.at(cell));
  }
}

/// Returns the least tolerance that takes in the texture of the empty cells, such as studs, grain and noise.
Tolerance texture_of(std::span<const KnownView> known_views, const std::vector<Scene>& scenes) {
  // The tolerance is a multiple of the median contrast in the empty cells, up to a limit.
  constexpr float kLightnessMedians = 4.4F;
  constexpr float kMostLightnessContrast = 0.45F;
  constexpr float kHueMedians = 3.3F;
  constexpr float kMostHueContrast = 0.25F;

  std::vector<float> lightness;
  std::vector<float> hue;
  for_each_cell(known_views, scenes, [&](const Scene& scene, Point middle, Piece piece) {
    if (piece != Piece::kEmpty) return;
    for (const Contrast& contrast : scene.contrast(inner_part(scene.view.square_at(middle)))) {
      lightness.push_back(std::abs(contrast[0]));
      hue.push_back(std::hypot(contrast[1], contrast[2]));
    }
  });
  const float grain = std::min(kLightnessMedians * quantile(lightness, 0.5), kMostLightnessContrast);
  return {std::max(kTightest.darker, grain), std::max(kTightest.lighter, grain),
          std::max(kTightest.hue, std::min(kHueMedians * quantile(hue, 0.5), kMostHueContrast))};
}

/// Tightens the tolerance on the one side where that does most to make `piece` stand out.
void tighten_for(const Appearance& piece, const Tolerance& tightest, Tolerance& tolerance) {
  constexpr float kHuePreference = 1.5F;
  constexpr float kTighteningFactor = 0.97F;
  const Contrast& colour = piece.colour;
  const float wanted = kWantedStrength + piece.thinness;  // The next stroke may be fainter than any seen.
  const auto lightness = colour[0] < 0 ? &Tolerance::darker : &Tolerance::lighter;
  const Contrast units = Tolerance{}.scaled(colour);
  // Shadow and glare change lightness more than hue, so hue is preferred.
  const bool by_hue = kHuePreference * std::hypot(units[1], units[2]) > std::abs(units[0]);
  for (const auto side : {by_hue ? &Tolerance::hue : lightness, by_hue ? lightness : &Tolerance::hue}) {
    while (tolerance.strength(colour) < wanted && tolerance.*side > tightest.*side)
      tolerance.*side *= kTighteningFactor;
  }
}

/// Takes the most prominent thing in each cell as an example. `origins`, if given, gets the name of the cell that each
/// example came from.
std::vector<Example> collect_examples(std::span<const KnownView> known_views, const std::vector<Scene>& scenes,
                                      std::vector<std::string>* origins = nullptr) {
  constexpr float kSpeckSquareCells = 0.008F;
  constexpr float kMostOffsetOfMarkCells = 0.25F;
  std::vector<Example> examples;
  for (std::size_t at = 0; at < known_views.size(); ++at) {
    for (const game::Cell cell : game::kCells) {
      const Piece piece = known_views[at].board.at(cell);
      const std::vector<Thing> things = things_at(scenes[at], middle_of(cell));
      // A speck is no example, nor is a scrap of line at the edge.
      if (things.empty() || things[0].area() < kSpeckSquareCells) continue;
      if (piece == Piece::kEmpty ? things[0].offset > kMostOffsetOfMarkCells : things[0].inner_area < kSpeckSquareCells)
        continue;
      examples.push_back({piece, appearance_of(scenes[at], things[0])});
      if (origins != nullptr) origins->push_back(fmt::format("cell {} of {}", cell.number, known_views[at].name));
    }
  }
  return examples;
}

/// For each pixel of a cell, returns how often it counts as background in the empty cells, or else in the occupied
/// ones.
cv::Mat1f bare_part(std::span<const KnownView> known_views, const std::vector<Scene>& scenes, bool of_empty_cells) {
  // Every pixel starts with a small count, so that none is ruled out altogether.
  constexpr float kStartingCount = 0.1F;
  constexpr int kSmoothingPx = 3;
  cv::Mat1f bare(kCellPx, kCellPx, kStartingCount);
  for_each_cell(known_views, scenes, [&](const Scene& scene, Point middle, Piece piece) {
    if ((piece == Piece::kEmpty) != of_empty_cells) return;
    const cv::Mat3f contrast = scene.contrast(scene.view.square_at(middle));
    for (int y = 0; y < kCellPx; ++y) {
      for (int x = 0; x < kCellPx; ++x) bare(y, x) += scene.tolerance.strength(contrast(y, x)) < 1 ? 1 : 0;
    }
  });
  cv::blur(bare, bare, {kSmoothingPx, kSmoothingPx});
  cv::normalize(bare, bare, 1, 0, cv::NORM_INF);
  return bare;
}

/// Says which two kinds look alike, if any do.
std::string likeness_of_kinds(const PieceModel& model, const std::vector<std::string>& origins) {
  for (const Piece piece : {Piece::kVisitor, Piece::kRobot}) {
    if (std::ranges::find(model.examples, piece, &Example::piece) != model.examples.end()) continue;
    return fmt::format("The {} cannot be told from an empty cell.", name_of(piece));
  }
  for (std::size_t one = 0; one < model.examples.size(); ++one) {
    for (std::size_t other = 0; other < one; ++other) {
      const Example& first = model.examples[other];
      const Example& second = model.examples[one];
      if (first.piece == second.piece ||
          difference(first.appearance, second.appearance).total() >= kLeastDifferenceOfKinds)
        continue;
      return fmt::format("The {} in {} cannot be told from the {} in {}.", name_of(first.piece), origins[other],
                         name_of(second.piece), origins[one]);
    }
  }
  return {};
}

/// Learns what a shadow could hide, and where in their cells the pieces seem to lie.
void learn_places(std::span<const KnownView> known_views, const std::vector<Scene>& scenes, PieceModel& model) {
  for (const Example& example : model.examples) {
    if (example.piece != Piece::kEmpty) model.shade.learn_piece(example.appearance.raw_colour, model.background.colour);
  }
  std::vector<cv::Point2f> offsets;
  for_each_cell(known_views, scenes, [&](const Scene& scene, Point middle, Piece piece) {
    if (piece == Piece::kEmpty) {
      model.shade.learn_empty(scene.view, middle);
    } else if (const std::vector<Thing> things = things_at(scene, middle); !things.empty()) {
      offsets.push_back(offset_from(scene, middle, appearance_of(scene, things[0]).middle));
    }
  });
  for (const cv::Point2f offset : offsets) model.usual_offset += offset / static_cast<float>(offsets.size());
}

PieceModel learn_on_plain_board(std::span<const KnownView> known_views) {
  // Until the pieces are known, the middle of a cell is taken to be mostly covered.
  constexpr double kBareShareOfMiddle = 0.3;
  // The first pass uses this tolerance, unless the board's texture needs a wider one.
  constexpr float kFirstPassDarker = 0.1F;
  constexpr float kFirstPassLighter = 0.08F;
  constexpr float kFirstPassHue = 0.06F;
  // Each later round fits the tolerance to the examples that the round before it found.
  constexpr int kRefiningRounds = 2;
  constexpr float kLeastThinnessOfStroke = 0.8F;
  constexpr float kContrastFollowedUnderStrokes = 0.16F;
  constexpr int kClearLineStrength = 2;

  PieceModel model{.background = {.colour = empty_colour(*std::ranges::find_if(known_views, has_empty_cell)),
                                  .bare = cv::Mat1f(kCellPx, kCellPx, 1.0F)}};
  std::vector<Scene> scenes = segment_all(known_views, model.background);
  const Tolerance tightest = texture_of(known_views, scenes);
  const cv::Mat1f bare_when_empty = bare_part(known_views, scenes, true);
  bare_when_empty.copyTo(model.background.bare);
  model.background.bare(shrunk({0, 0, kCellPx, kCellPx}, kCellPx / 4)) *= kBareShareOfMiddle;

  // A first pass with a tight tolerance finds even faint pieces. Their colours then say how tight it has to stay.
  Tolerance& tolerance = model.background.tolerance;
  tolerance = {std::max(tightest.darker, kFirstPassDarker), std::max(tightest.lighter, kFirstPassLighter),
               std::max(tightest.hue, kFirstPassHue)};
  scenes = segment_all(known_views, model.background);
  for (int round = 0; round < kRefiningRounds; ++round) {
    const Tolerance usual;
    tolerance = {std::max(usual.darker, tightest.darker), std::max(usual.lighter, tightest.lighter),
                 std::max(usual.hue, tightest.hue)};
    bool all_strokes = true;
    for (const Example& example : collect_examples(known_views, scenes)) {
      if (example.piece == Piece::kEmpty) continue;
      tighten_for(example.appearance, tightest, tolerance);
      all_strokes &= example.appearance.thinness > kLeastThinnessOfStroke;
    }
    model.background.least_followed = all_strokes ? kContrastFollowedUnderStrokes : 0;
    model.background.bare = bare_when_empty.mul(bare_part(known_views, scenes, false));
    scenes = segment_all(known_views, model.background);
  }
  std::vector<std::string> origins;
  model.examples = collect_examples(known_views, scenes, &origins);
  const auto clear_line_area = [](const Scene& scene) { return scene.line_area(kClearLineStrength); };
  model.line_area = clear_line_area(std::ranges::min(scenes, {}, clear_line_area));
  log::debug(fmt::format("Tolerance: {:.2f} darker, {:.2f} lighter, {:.2f} in hue.", tolerance.darker,
                         tolerance.lighter, tolerance.hue));
  learn_places(known_views, scenes, model);
  model.flaw = likeness_of_kinds(model, origins);
  return model;
}

}  // namespace

const char* name_of(Piece piece) {
  return piece == Piece::kEmpty ? "empty cell" : piece == Piece::kRobot ? "robot's piece (O)" : "visitor's piece (X)";
}

PieceModel learn_pieces(std::span<const KnownView> known_views) {
  require_every_kind(known_views);
  if (!std::ranges::all_of(known_views, is_chequered, &KnownView::view)) return learn_on_plain_board(known_views);
  std::vector<KnownView> painted(known_views.begin(), known_views.end());
  for (KnownView& known_view : painted) known_view.view = painted_plain(known_view.view);
  PieceModel model = learn_on_plain_board(painted);
  model.chequered = true;
  const Grounds grounds = grounds_of(known_views.front().view);
  for (const Example& example : model.examples) {
    if (example.piece != Piece::kEmpty && hides(grounds, example.appearance.raw_colour))
      model.flaw = fmt::format("The {} would not show on every square of the board.", name_of(example.piece));
  }
  return model;
}

}  // namespace ttt::vision
