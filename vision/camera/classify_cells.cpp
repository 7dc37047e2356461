#include <fmt/core.h>
#include <opencv2/imgproc.hpp>

#include <set>

#include "base/log.hpp"
#include "vision/camera/chequer.hpp"
#include "vision/camera/pieces.hpp"
#include "vision/camera/recognise.hpp"

namespace ttt::vision {
namespace {

using game::Piece;

/// Whether a thing is only a patch of glare that the estimate of the background has not followed. Glare has no edge,
/// and every part of it is the background's colour washed with white.
bool is_only_glare(const Scene& scene, const Thing& thing, const Appearance& appearance) {
  constexpr int kMostSharpnessOfGlare = 1;
  constexpr float kLargestGlareSquareCells = 0.6F;
  // The strongest glare that is allowed for mixes the background half and half with this level of white.
  constexpr int kGlareWhiteLevel = 245;
  constexpr int kStrayPixelLimit = 8;

  if (appearance.colour[0] <= 0 || appearance.sharpness > kMostSharpnessOfGlare ||
      thing.inner_area > kLargestGlareSquareCells)
    return false;
  const cv::Vec3f& background = scene.local_background(thing.pixels.front());
  const Contrast full_glare = contrast_of(background * 0.5F + cv::Vec3f::all(0.5F * kGlareWhiteLevel), background);
  const auto strays = std::ranges::count_if(thing.pixels, [&](cv::Point at) {
    const float share =
        std::clamp(scene.contrast(at).dot(full_glare) / (full_glare.dot(full_glare) + 1e-6F), 0.0F, 1.0F);
    return scene.tolerance.strength(scene.contrast(at) - full_glare * share) > 1;
  });
  return strays < kStrayPixelLimit;
}

/// Whether a thing is only the noise of a dark picture: faint specks of all colours, which cancel each other.
bool is_only_noise(const Scene& scene, const Thing& thing) {
  constexpr float kMostStrengthOfMean = 0.7F;
  constexpr float kMostMeanStrength = 1.7F;
  Contrast sum;
  float strength = 0;
  for (const cv::Point at : thing.pixels) {
    sum += scene.contrast(at);
    strength += scene.strength(at);
  }
  const auto count = static_cast<float>(thing.pixels.size());
  return scene.tolerance.strength(sum / count) < kMostStrengthOfMean && strength / count < kMostMeanStrength;
}

/// Rates how suspicious an unrecognised thing is. From 1 up it may be a piece, or hide one.
float suspicion_of(const Thing& thing, const Appearance& appearance, const PieceModel& model) {
  constexpr float kEdgeOffsetCells = 0.33F;
  // A thing of any colour is suspicious from this area up.
  constexpr float kSuspectAtEdgeSquareCells = 0.1F;
  constexpr float kSuspectSquareCells = 0.05F;
  constexpr int kElongationOfLine = 1;
  // It is also suspicious from these shares of a piece's area. The more its colour is like the piece's, the less it
  // takes.
  constexpr float kShareIfVividAtEdge = 0.15F;
  constexpr float kShareIfVivid = 0.08F;
  constexpr float kShareAtEdge = 0.5F;
  constexpr float kShareIfAlike = 0.2F;
  constexpr float kShareIfUnlike = 0.35F;

  // What only reaches in over the edge is a scrap of line, a neighbour's rim or the side of an arm.
  const bool at_edge = thing.offset > kEdgeOffsetCells;
  float most = thing.inner_area / (at_edge ? kSuspectAtEdgeSquareCells : kSuspectSquareCells);
  for (const Example& example : model.examples) {
    if (example.piece == Piece::kEmpty) continue;
    const bool alike = difference(appearance, example.appearance).hue < kMostHueDifference;
    const bool vivid_match = alike && vivid(example.appearance) && !thing.cut;
    if (at_edge && !vivid_match && (!alike || appearance.elongation() > kElongationOfLine || thing.cut)) continue;
    const float share = vivid_match ? (at_edge ? kShareIfVividAtEdge : kShareIfVivid)
                        : at_edge   ? kShareAtEdge
                        : alike     ? kShareIfAlike
                                    : kShareIfUnlike;
    most = std::max(most, appearance.area / (share * example.appearance.area));
  }
  return most;
}

bool is_grey(const cv::Mat3b& colours) {
  return std::all_of(colours.begin(), colours.end(),
                     [](const cv::Vec3b& at) { return at[0] == at[1] && at[1] == at[2]; });
}

/// Whether every kind of piece would show in this light. If not, a cell that looks bare may not be.
bool pieces_would_show(const Scene& scene, const PieceModel& model, cv::Rect square) {
  constexpr int kBrightestLevel = 252;
  // A piece must show with this strength, or with this share of the strength that it had in the calibration.
  constexpr float kEnoughStrength = 1.3F;
  constexpr float kEnoughShareOfStrength = 0.9F;

  const cv::Vec3f& background = scene.local_background((square.tl() + square.br()) / 2);
  constexpr float kDarkestLevel = 12;
  if (brightness(background) < std::min(kDarkestLevel, brightness(model.background.colour) / 2)) return false;
  const float headroom = std::max(0.0F, contrast_of(cv::Vec3f::all(kBrightestLevel), background)[0]);
  const bool grey = is_grey(scene.view.colours);
  // Shade that the estimate of the background has not followed may cancel a pale piece.
  const bool marked = std::ranges::find(model.examples, Piece::kEmpty, &Example::piece) != model.examples.end();
  const cv::Scalar mean = cv::mean(scene.contrast(shrunk(square, kCellPx / 4)));
  const Contrast shade(marked ? 0 : static_cast<float>(mean[0]), 0, 0);
  return std::ranges::all_of(model.examples, [&](const Example& example) {
    // Without its hue, a coloured piece near the edge of its cell cannot be told from a grid line.
    if (grey && example.piece != Piece::kEmpty && vivid(example.appearance)) return false;
    Contrast colour = example.appearance.colour;
    if (colour[0] > headroom)
      colour = vivid(example.appearance) ? Contrast(headroom, colour[1] / 2, colour[2] / 2)
                                         : colour * (headroom / colour[0]);
    if (grey) colour = {colour[0], 0, 0};
    const float needed =
        std::min(kEnoughStrength, kEnoughShareOfStrength * scene.tolerance.strength(example.appearance.colour));
    const float shown = scene.tolerance.scaled(colour + shade).dot(cv::normalize(scene.tolerance.scaled(colour)));
    return example.piece == Piece::kEmpty || shown > needed;
  });
}

/// Whether the background in the middle of a cell stands out from the background round it in the way that a piece or a
/// grey object would. A piece that glare has bleached is taken for background, and shows only like this.
bool background_stands_out(const Scene& scene, const PieceModel& model, cv::Rect square) {
  constexpr float kLeastShareOfDarker = 0.7F;
  constexpr float kLeastPatchStrength = 0.7F;
  // Only a large piece can be taken for background, and the patch must have about its colour.
  constexpr float kLargePieceSquareCells = 0.25F;
  constexpr float kLeastColourCosine = 0.8F;

  cv::Vec3f rim;
  for (const cv::Point corner : {cv::Point(0, 0), cv::Point(1, 0), cv::Point(0, 1), cv::Point(1, 1)}) {
    rim += scene.local_background(square.tl() + corner * (kCellPx - 1)) / 4;
  }
  const Contrast patch_contrast = contrast_of(scene.local_background((square.tl() + square.br()) / 2), rim);
  if (patch_contrast[0] < -Tolerance{}.darker * kLeastShareOfDarker) return true;
  return scene.tolerance.strength(patch_contrast) > kLeastPatchStrength &&
         std::ranges::any_of(model.examples, [&](const Example& example) {
           return example.appearance.extent > kLargePieceSquareCells &&
                  cv::normalize(example.appearance.colour).dot(cv::normalize(patch_contrast)) > kLeastColourCosine;
         });
}

/// Whether there is as much ink as in a drawn piece, too faint to count as a thing.
bool shows_faint_strokes(const Scene& scene, const PieceModel& model, cv::Rect square) {
  constexpr float kLeastThinnessOfDrawn = 0.7F;
  constexpr float kFaintestStrength = 0.5F;
  // A pixel is on a stroke if it is stronger, by the given height, than the pixels this far away on both sides.
  constexpr int kSidePx = 3;
  constexpr float kLeastRidgeHeight = 0.5F;
  constexpr float kLeastShareOfInk = 0.35F;

  const cv::Rect inner = shrunk(square, kCellPx / 7);
  return std::ranges::any_of(model.examples, [&](const Example& example) {
    if (example.piece == Piece::kEmpty || example.appearance.thinness < kLeastThinnessOfDrawn) return false;
    const Contrast axis = cv::normalize(scene.tolerance.scaled(example.appearance.colour));
    const auto ink = [&](int x, int y) { return scene.tolerance.scaled(scene.contrast(y, x)).dot(axis); };
    int ridges = 0;
    for (int y = inner.y; y < inner.br().y; ++y) {
      for (int x = inner.x; x < inner.br().x; ++x) {
        if (scene.strength(y, x) < kFaintestStrength || scene.strength(y, x) > 1) continue;
        const float sides = std::min(std::max(ink(x - kSidePx, y), ink(x + kSidePx, y)),
                                     std::max(ink(x, y - kSidePx), ink(x, y + kSidePx)));
        ridges += ink(x, y) > std::max(sides, 0.0F) + kLeastRidgeHeight ? 1 : 0;
      }
    }
    return static_cast<float>(ridges) > kLeastShareOfInk * example.appearance.area * kCellPx * kCellPx;
  });
}

/// A background of quite another hue is either a new light, which changes the pieces with it, or a new board, which
/// does not. The model gets examples for both.
PieceModel fitted_to_background(PieceModel model, const cv::Vec3f& background) {
  constexpr float kNewHueContrast = 0.4F;
  constexpr int kLeastStrengthOfExample = 2;
  const Contrast change = contrast_of(background * (brightness(model.background.colour) / (brightness(background) + 1)),
                                      model.background.colour);
  if (std::hypot(change[1], change[2]) < kNewHueContrast) return model;
  for (Example example : std::vector(model.examples)) {
    example.appearance.colour = contrast_of(example.appearance.raw_colour, background);
    if (model.background.tolerance.strength(example.appearance.colour) > kLeastStrengthOfExample)
      model.examples.push_back(example);
  }
  return model;
}

/// Where a shadow covers most of a cell, the lit corner that is left can look like a pale piece.
bool may_be_lit_board(const Scene& scene, const Thing& thing, const Appearance& appearance) {
  constexpr float kLeastOffsetCells = 0.18F;
  return thing.offset > kLeastOffsetCells &&
         scene.tolerance.strength(contrast_of(appearance.raw_colour, scene.background)) < 1;
}

/// If a piece looks smaller or larger than its kind, a part of it may be hidden or its shadow taken for it. Its true
/// middle may then be further out than it seems.
float most_off_centre(cv::Point2f offset, const Appearance& appearance, Piece piece, const PieceModel& model) {
  float unexplained = 1;
  for (const Example& example : model.examples) {
    if (example.piece != piece) continue;
    unexplained = std::min(unexplained, std::abs(std::sqrt(appearance.area) - std::sqrt(example.appearance.area)));
  }
  return static_cast<float>(cv::norm(offset - model.usual_offset)) + unexplained;
}

/// Whether a piece reaches into a cell over the board's outer edge. No other cell would claim it, and with corners that
/// are a little out it may well belong to this one.
bool piece_lies_on_outer_edge(const Scene& scene, const PieceModel& model, game::Cell cell) {
  constexpr float kLeastShareInside = 0.25F;
  constexpr int kLeastPixelsInside = 20;
  const cv::Rect2d board = board_with_margin(0) - scene.view.area.tl();
  const cv::Mat1i own = scene.patches(scene.view.square_at(middle_of(cell)));
  for (int patch = 1; patch < scene.patch_stats.rows; ++patch) {
    const int area = scene.patch_stats(patch, cv::CC_STAT_AREA);
    if (area < kLeastPixelsInside || board.contains({scene.patch_middles(patch, 0), scene.patch_middles(patch, 1)}))
      continue;
    const int inside = cv::countNonZero(own == patch);
    if (inside < kLeastPixelsInside || static_cast<float>(inside) < kLeastShareInside * static_cast<float>(area))
      continue;
    Thing thing{.patch = patch};
    cv::findNonZero(scene.patches == patch, thing.pixels);
    const std::optional<CellReading> known = recognise(thing, appearance_of(scene, thing), model);
    if (known && known->piece != Piece::kEmpty) return true;
  }
  return false;
}

}  // namespace

Scene segment(const View& view, const PieceModel& model) {
  return segment(model.chequered ? painted_plain(view) : view, model.background);
}

Classification classify_place(const Scene& scene, const PieceModel& model, Point middle) {
  constexpr float kSuspectBesidePieceSquareCells = 0.2F;
  const cv::Rect square = scene.view.square_at(middle);
  if (!scene.view.shows(middle)) return {.doubt = "is outside the picture"};
  log::debug(fmt::format("Looking at ({}, {}).", middle.x, middle.y));

  Classification result;
  float most_suspicion = 0;
  const std::vector<Thing> things = things_at(scene, middle);
  for (const Thing& thing : things) {
    const Appearance appearance = appearance_of(scene, thing);
    const std::optional<CellReading> known = recognise(thing, appearance, model);
    const bool taken = result.reading.piece.has_value();
    if (known && known->piece == Piece::kEmpty) continue;
    if (known && may_be_lit_board(scene, thing, appearance)) return {.doubt = "is partly in a shadow", .thing = thing};
    if (known && !taken) {
      result = {.reading = *known,
                .thing = thing,
                .off_centre =
                    most_off_centre(offset_from(scene, middle, appearance.middle), appearance, *known->piece, model)};
    } else if (known && known->piece != result.reading.piece) {
      return {.doubt = "holds two pieces", .thing = thing};
    } else if (!known && !is_only_glare(scene, thing, appearance) && !is_only_noise(scene, thing)) {
      // Beside a piece, its own shadow or a fleck changes nothing.
      const float suspicion =
          taken ? thing.area() / kSuspectBesidePieceSquareCells : suspicion_of(thing, appearance, model);
      if (suspicion >= 1) return {.doubt = "holds something that is not clearly a piece", .thing = thing};
      most_suspicion = std::max(most_suspicion, suspicion);
    }
  }
  if (result.reading.piece) return result;
  if (!pieces_would_show(scene, model, square))
    return {.doubt = "is too dark, too bright or too grey for a piece to show"};
  if (shows_faint_strokes(scene, model, square)) return {.doubt = "may hold a faint mark"};
  if (background_stands_out(scene, model, square)) return {.doubt = "may hold something under glare or shadow"};
  if (model.shade.may_hide_piece(scene.view, middle)) return {.doubt = "may hold a pale piece under a shadow"};
  return {.reading = {Piece::kEmpty, 1 - most_suspicion / 2}};
}

std::array<Classification, 9> classify_board(const Scene& scene, const PieceModel& model) {
  // If the calibration had clear lines, a share of their area must still be there.
  constexpr float kClearLinesSquareCells = 0.3F;
  constexpr float kFaintLineStrength = 0.8F;
  constexpr float kLeastShareOfLines = 0.15F;

  std::array<Classification, 9> results;
  // A blank sheet, or a lid, would otherwise pass for an empty board.
  if (model.line_area > kClearLinesSquareCells &&
      scene.line_area(kFaintLineStrength) < kLeastShareOfLines * model.line_area) {
    results.fill({.doubt = "shows nothing of the board's lines"});
    return results;
  }
  const PieceModel fitted = fitted_to_background(model, scene.background);
  std::set<int> strange_patches;
  for (const game::Cell cell : game::kCells) {
    Classification& result = results[cell.index()] = classify_place(scene, fitted, middle_of(cell));
    if (result.reading.piece == Piece::kEmpty && piece_lies_on_outer_edge(scene, fitted, cell))
      result = {.doubt = "has a piece on its outer edge"};
    if (!result.reading.piece && result.thing.cut) strange_patches.insert(result.thing.patch);
  }
  // The end of an arm may look like a piece, but it hangs together with the rest.
  for (Classification& result : results) {
    if (strange_patches.contains(result.thing.patch)) result = {.doubt = "is covered", .thing = result.thing};
  }
  return results;
}

}  // namespace ttt::vision
