#include <fmt/core.h>
#include <opencv2/imgproc.hpp>

#include "base/error.hpp"
#include "base/log.hpp"
#include "vision/camera/pieces.hpp"

namespace ttt::vision {
namespace {

using game::Piece;

/// A piece should be this many times as far from the ground as the tolerance, so that it still shows at half strength.
constexpr float kStandOut = 2.6F;
/// Two examples whose Difference is below this look the same.
constexpr float kAlike = 0.7F;
constexpr Tolerance kTightest{.darker = 0.05F, .lighter = 0.04F, .hue = 0.035F};

const char* name_of(Piece piece) {
  return piece == Piece::kEmpty ? "empty cell" : piece == Piece::kRobot ? "robot's piece (O)" : "visitor's piece (X)";
}

cv::Rect inner_part(cv::Rect square) { return shrunk(square, kCellPx / 5); }

float quantile(std::vector<float> values, double share) {
  const auto at = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, at);
  return *at;
}

void require_every_kind(std::span<const Lesson> lessons) {
  for (const Piece piece : {Piece::kVisitor, Piece::kRobot, Piece::kEmpty}) {
    if (std::ranges::any_of(lessons, [&](const Lesson& one) { return !one.board.cells(piece).empty(); })) continue;
    throw bad_input("calibration_incomplete", fmt::format("The calibration shows no {}.", name_of(piece)),
                    "Photograph a board with an X, an O and an empty cell, or add another photograph.");
  }
}

bool has_empty_cell(const Lesson& lesson) { return !lesson.board.cells(Piece::kEmpty).empty(); }

/// The median colour of the empty cells.
cv::Vec3f empty_colour(const Lesson& lesson) {
  std::array<std::vector<float>, 3> channels;
  for (const game::Cell cell : lesson.board.cells(Piece::kEmpty)) {
    for (const cv::Vec3b& colour : lesson.view.colours(inner_part(lesson.view.square_at(middle_of(cell))))) {
      for (int channel = 0; channel < 3; ++channel) channels[channel].push_back(colour[channel]);
    }
  }
  return {quantile(channels[0], 0.5), quantile(channels[1], 0.5), quantile(channels[2], 0.5)};
}

/// Where a photograph has empty cells, the ground's colour need not be guessed. One that has none was most
/// likely taken in much the same light.
std::vector<Scene> survey_all(std::span<const Lesson> lessons, const GroundModel& ground) {
  constexpr float kLoyalty = 8;
  std::vector<Scene> scenes;
  for (const Lesson& lesson : lessons) {
    const cv::Vec3f colour =
        has_empty_cell(lesson) ? empty_colour(lesson) : ground_colour(lesson.view, ground, kLoyalty);
    scenes.push_back(survey(lesson.view, colour, ground));
  }
  return scenes;
}

/// Calls `visit` with the scene, the place and the content of every cell.
template <typename Visit>
void for_each_cell(std::span<const Lesson> lessons, const std::vector<Scene>& scenes, Visit visit) {
  for (std::size_t at = 0; at < lessons.size(); ++at) {
    for (const game::Cell cell : game::kCells) visit(scenes[at], middle_of(cell), lessons[at].board.at(cell));
  }
}

/// The least tolerance that takes in the texture of the empty cells: studs, grain, noise.
Tolerance texture_of(std::span<const Lesson> lessons, const std::vector<Scene>& scenes) {
  std::vector<float> lightness;
  std::vector<float> hue;
  for_each_cell(lessons, scenes, [&](const Scene& scene, Point middle, Piece piece) {
    if (piece != Piece::kEmpty) return;
    for (const Contrast& contrast : scene.contrast(inner_part(scene.view.square_at(middle)))) {
      lightness.push_back(std::abs(contrast[0]));
      hue.push_back(std::hypot(contrast[1], contrast[2]));
    }
  });
  const float grain = std::min(4.4F * quantile(lightness, 0.5), 0.45F);
  return {std::max(kTightest.darker, grain), std::max(kTightest.lighter, grain),
          std::max(kTightest.hue, std::min(3.3F * quantile(hue, 0.5), 0.25F))};
}

/// Tightens the tolerance on the one side where that does most to make `colour` stand out.
void make_room_for(const Looks& piece, const Tolerance& tightest, Tolerance& tolerance) {
  const Contrast& colour = piece.colour;
  const float wanted = kStandOut + piece.thinness;  // The next stroke may be fainter than any seen.
  const auto lightness = colour[0] < 0 ? &Tolerance::darker : &Tolerance::lighter;
  const Contrast units = Tolerance{}.scaled(colour);
  // Shadow and glare change lightness more than hue, so hue is preferred.
  const bool by_hue = 1.5F * std::hypot(units[1], units[2]) > std::abs(units[0]);
  for (const auto side : {by_hue ? &Tolerance::hue : lightness, by_hue ? lightness : &Tolerance::hue}) {
    while (tolerance.strength(colour) < wanted && tolerance.*side > tightest.*side) tolerance.*side *= 0.97F;
  }
}

/// `origins`, if given, gets the name of the cell that each example came from.
std::vector<Example> collect_examples(std::span<const Lesson> lessons, const std::vector<Scene>& scenes,
                                      std::vector<std::string>* origins = nullptr) {
  std::vector<Example> examples;
  for (std::size_t at = 0; at < lessons.size(); ++at) {
    for (const game::Cell cell : game::kCells) {
      const Piece piece = lessons[at].board.at(cell);
      const std::vector<Thing> things = things_at(scenes[at], middle_of(cell));
      // A speck is no example, nor is a scrap of line at the edge.
      if (things.empty() || things[0].area() < 0.008F) continue;
      if (piece == Piece::kEmpty ? things[0].offset > 0.25F : things[0].inner_area < 0.008F) continue;
      examples.push_back({piece, looks_of(scenes[at], things[0])});
      if (origins != nullptr) origins->push_back(fmt::format("cell {} of {}", cell.number, lessons[at].name));
    }
  }
  return examples;
}

/// For each pixel of a cell, the share of the cells of one sort in which it passes for ground.
cv::Mat1f bare_part(std::span<const Lesson> lessons, const std::vector<Scene>& scenes, bool of_empty_cells) {
  cv::Mat1f bare(kCellPx, kCellPx, 0.1F);
  for_each_cell(lessons, scenes, [&](const Scene& scene, Point middle, Piece piece) {
    if ((piece == Piece::kEmpty) != of_empty_cells) return;
    const cv::Mat3f contrast = scene.contrast(scene.view.square_at(middle));
    for (int y = 0; y < kCellPx; ++y) {
      for (int x = 0; x < kCellPx; ++x) bare(y, x) += scene.tolerance.strength(contrast(y, x)) < 1 ? 1 : 0;
    }
  });
  cv::blur(bare, bare, {3, 3});
  cv::normalize(bare, bare, 1, 0, cv::NORM_INF);
  return bare;
}

Error ambiguous(const std::string& cause) {
  return bad_input("calibration_ambiguous", cause,
                   "Check the board and the corners that were given. If they are right, use pieces that differ more "
                   "from each other and from the board, or better light.");
}

void require_distinct_kinds(const PieceModel& model, const std::vector<std::string>& origins) {
  for (const Piece piece : {Piece::kVisitor, Piece::kRobot}) {
    if (std::ranges::find(model.examples, piece, &Example::piece) != model.examples.end()) continue;
    throw ambiguous(fmt::format("The {} cannot be told from an empty cell.", name_of(piece)));
  }
  for (std::size_t one = 0; one < model.examples.size(); ++one) {
    for (std::size_t other = 0; other < one; ++other) {
      const Example& first = model.examples[other];
      const Example& second = model.examples[one];
      if (first.piece == second.piece || difference(first.looks, second.looks).total() >= kAlike) continue;
      throw ambiguous(fmt::format("The {} in {} cannot be told from the {} in {}.", name_of(first.piece),
                                  origins[other], name_of(second.piece), origins[one]));
    }
  }
}

/// A calibration that cannot read its own photographs has pieces that look alike, or was told the wrong board.
void require_own_boards(std::span<const Lesson> lessons, const std::vector<Scene>& scenes, const PieceModel& model) {
  for (std::size_t at = 0; at < lessons.size(); ++at) {
    const std::array<Verdict, 9> verdicts = judge_board(scenes[at], model);
    for (const game::Cell cell : game::kCells) {
      const Piece given = lessons[at].board.at(cell);
      const std::optional<Piece> read = verdicts[cell.index()].reading.piece;
      if (!read || read == given) continue;
      throw ambiguous(fmt::format("Cell {} of {} is given as the {}, but looks like the {}.", cell.number,
                                  lessons[at].name, name_of(given), name_of(*read)));
    }
  }
}

}  // namespace

PieceModel learn_pieces(std::span<const Lesson> lessons) {
  require_every_kind(lessons);
  PieceModel model{.ground = {.colour = empty_colour(*std::ranges::find_if(lessons, has_empty_cell)),
                              .bare = cv::Mat1f(kCellPx, kCellPx, 1.0F)}};
  std::vector<Scene> scenes = survey_all(lessons, model.ground);
  const Tolerance tightest = texture_of(lessons, scenes);
  const cv::Mat1f bare_when_empty = bare_part(lessons, scenes, true);
  bare_when_empty.copyTo(model.ground.bare);
  model.ground.bare(shrunk({0, 0, kCellPx, kCellPx}, kCellPx / 4)) *= 0.3;

  // A first, keen look finds even faint pieces. Their colours then say how keen the reader has to be.
  Tolerance& tolerance = model.ground.tolerance;
  tolerance = {std::max(tightest.darker, 0.1F), std::max(tightest.lighter, 0.08F), std::max(tightest.hue, 0.06F)};
  scenes = survey_all(lessons, model.ground);
  for (int round = 0; round < 2; ++round) {
    const Tolerance usual;
    tolerance = {std::max(usual.darker, tightest.darker), std::max(usual.lighter, tightest.lighter),
                 std::max(usual.hue, tightest.hue)};
    bool all_strokes = true;
    for (const Example& example : collect_examples(lessons, scenes)) {
      if (example.piece == Piece::kEmpty) continue;
      make_room_for(example.looks, tightest, tolerance);
      all_strokes &= example.looks.thinness > 0.8F;
    }
    model.ground.least_followed = all_strokes ? 0.16F : 0;
    model.ground.bare = bare_when_empty.mul(bare_part(lessons, scenes, false));
    scenes = survey_all(lessons, model.ground);
  }
  std::vector<std::string> origins;
  model.examples = collect_examples(lessons, scenes, &origins);
  model.line_area = std::ranges::min(scenes, {}, [](const Scene& scene) { return scene.line_area(2); }).line_area(2);
  log::debug(fmt::format("Tolerance: {:.2f} darker, {:.2f} lighter, {:.2f} in hue.", tolerance.darker,
                         tolerance.lighter, tolerance.hue));
  require_distinct_kinds(model, origins);
  require_own_boards(lessons, scenes, model);
  return model;
}

}  // namespace ttt::vision
