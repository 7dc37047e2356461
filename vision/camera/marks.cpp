#include "vision/camera/marks.hpp"

#include <fmt/core.h>
#include <opencv2/imgproc.hpp>

#include "base/log.hpp"
#include "vision/camera/mark_net.hpp"
#include "vision/camera/statistics.hpp"

namespace ttt::vision {
namespace {

using game::Piece;

const mark_net::Weights& trained_weights() {
  // Each row of each layer is a scale in millionths, followed by its weights as multiples of that scale.
  static constexpr int kNumbers[] = {
#include "vision/camera/mark_weights.inc"
  };
  static const mark_net::Weights weights = [] {
    mark_net::Weights layers;
    const int* next = kNumbers;
    for (std::size_t at = 0; at < layers.size(); ++at) {
      layers[at].resize(mark_net::kLayers[at].outputs, mark_net::kLayers[at].taps() + 1);
      for (auto row : layers[at].rowwise()) {
        row = Eigen::RowVectorXi::Map(next + 1, row.size()).cast<float>() * (static_cast<float>(*next) * 1e-6F);
        next += 1 + row.size();
      }
    }
    return layers;
  }();
  return weights;
}

/// A view at the network's scale.
struct Sheet {
  cv::Mat3b colours;
  cv::Mat1f grey;
  cv::Mat2f features;

  Sheet(const View& view, bool pale_ink) {
    cv::resize(view.part(reading_area()).colours, colours, {mark_net::kPicturePx, mark_net::kPicturePx}, 0, 0,
               cv::INTER_AREA);
    cv::transform(cv::Mat3f(colours), grey, cv::Matx13f::all(1.0F / 3));
    features = mark_net::features_of(grey, pale_ink);
  }

  /// The part of a cell that is clear of the grid.
  static cv::Rect inside(game::Cell cell) {
    return shrunk(mark_net::window_of(static_cast<int>(cell.index())), mark_net::kRimPx + mark_net::kCellWidthPx / 6);
  }

  /// Returns the probability of each kind. Unless the first answer is beyond doubt, it is the mean over several
  /// mirror images of the cell, since an answer that owes something to chance does not survive those.
  [[nodiscard]] Eigen::Vector4f judge(game::Cell cell) const {
    constexpr float kBeyondDoubt = 0.99F;
    const cv::Mat2f window = features(mark_net::window_of(static_cast<int>(cell.index())));
    mark_net::Pass pass;
    Eigen::Vector4f sum = pass.run(trained_weights(), window);
    if (sum.maxCoeff() > kBeyondDoubt) return sum;
    for (const int axis : {-1, 0, 1}) {
      cv::Mat2f mirrored;
      cv::flip(window, mirrored, axis);
      sum += pass.run(trained_weights(), mirrored);
    }
    return sum / 4;
  }

  /// The contrast of the strongest strokes in a cell.
  [[nodiscard]] float ink(game::Cell cell) const {
    constexpr double kShareWithoutInk = 0.94;
    std::vector<float> strokes;
    for (const cv::Vec2f& at : features(inside(cell))) strokes.push_back(at[0]);
    return mark_net::stroke_contrast(quantile(strokes, kShareWithoutInk));
  }

  /// How much redder and bluer than green most of a cell is, as logarithms.
  [[nodiscard]] cv::Vec2f hue(game::Cell cell) const {
    constexpr float kNoiseLevels = 20;
    const cv::Vec3f colour = median_colour(colours(inside(cell))) + cv::Vec3f::all(kNoiseLevels);
    return {std::log(colour[2] / colour[1]), std::log(colour[0] / colour[1])};
  }

  [[nodiscard]] bool pure_white(game::Cell cell) const {
    constexpr float kWhiteLevel = 252;
    return 2 * cv::countNonZero(grey(inside(cell)) > kWhiteLevel) > inside(cell).area();
  }
};

/// Returns the kind that the network names, if it all but rules out the other two that a cell may be read as.
std::optional<mark_net::Kind> clear_kind(const Eigen::Vector4f& odds) {
  constexpr float kLeastProbability = 0.65F;
  constexpr float kMostProbabilityOfRivals = 0.05F;
  int best = 0;
  const float most = odds.head<mark_net::kOther>().maxCoeff(&best);
  if (most < kLeastProbability || 1 - most - odds[mark_net::kOther] > kMostProbabilityOfRivals) return std::nullopt;
  return static_cast<mark_net::Kind>(best);
}

/// Returns the strokes of a mark, in the pixels of `view`.
Thing strokes_in(const Sheet& sheet, game::Cell cell, const View& view) {
  constexpr float kScale = 1.0F * kCellPx / mark_net::kCellWidthPx;
  const cv::Rect inside = Sheet::inside(cell);
  const float least = sheet.ink(cell) / 2;
  Thing thing;
  for (int y = inside.y; y < inside.br().y; ++y) {
    for (int x = inside.x; x < inside.br().x; ++x) {
      if (mark_net::stroke_contrast(sheet.features(y, x)[0]) >= least)
        thing.pixels.push_back(cv::Point(x, y) * kScale + reading_area().tl() - view.area.tl());
    }
  }
  return thing;
}

/// Returns the cells that have another colour than the calibration's ground, once the light is allowed for.
game::CellSet discoloured_cells(const Sheet& sheet, const MarkModel& model) {
  constexpr float kMostHueChange = 0.17F;
  std::array<std::vector<float>, 2> changes;
  for (const game::Cell cell : game::kCells) {
    const cv::Vec2f change = sheet.hue(cell) - model.ground_hues[cell.number % 2];
    for (const int part : {0, 1}) changes[part].push_back(change[part]);
  }
  const cv::Vec2f light(quantile(changes[0], 0.5), quantile(changes[1], 0.5));
  game::CellSet cells;
  for (const game::Cell cell : game::kCells) {
    if (cv::norm(cv::Vec2f(changes[0][cell.index()], changes[1][cell.index()]) - light) > kMostHueChange)
      cells = cells.with(cell);
  }
  return cells;
}

Classification classify_mark(const View& view, const Sheet& sheet, game::Cell cell, const MarkModel& model) {
  constexpr float kDarkestLevel = 12;
  // Ink of less contrast than this is lost where the picture is pure white.
  constexpr float kInkThatSurvivesGlare = 0.4F;
  // A mark that is faint in itself, and far fainter than the calibration's, may have been wiped off or rubbed out.
  constexpr float kFaintInk = 0.12F;
  constexpr float kLeastShareOfInk = 0.2F;

  const Eigen::Vector4f odds = sheet.judge(cell);
  const float ink = sheet.ink(cell);
  log::debug(fmt::format("Cell {}: blank {:.3f}, cross {:.3f}, ring {:.3f}, other {:.3f}; ink {:.2f}.", cell.number,
                         odds[0], odds[1], odds[2], odds[3], ink));
  const std::optional<mark_net::Kind> kind = clear_kind(odds);
  if (!kind) return {.doubt = "is not clearly an X, an O or empty"};
  if (kind == mark_net::kBlank) {
    const bool bleached =
        sheet.pure_white(cell) && !model.pure_white && (model.pale_ink || model.faintest_ink < kInkThatSurvivesGlare);
    if (bleached || (!model.pale_ink && cv::mean(sheet.grey(Sheet::inside(cell)))[0] < kDarkestLevel))
      return {.doubt = "is too dark or too bright for a mark to show"};
    return {.reading = {Piece::kEmpty, odds[*kind]}};
  }
  if (ink < std::min(kFaintInk, kLeastShareOfInk * model.faintest_ink)) return {.doubt = "may hold a faint mark"};
  const bool visitors = (kind == mark_net::kCross) == (model.cross == Piece::kVisitor);
  return {.reading = {visitors ? Piece::kVisitor : Piece::kRobot, odds[*kind]}, .thing = strokes_in(sheet, cell, view)};
}

std::optional<MarkModel> learn_with_ink(std::span<const KnownView> known_views, bool pale_ink) {
  MarkModel model{.pale_ink = pale_ink, .faintest_ink = std::numeric_limits<float>::infinity()};
  // These count the visitor's and the robot's pieces by the kind that they most resemble.
  Eigen::Vector4i visitors = Eigen::Vector4i::Zero();
  Eigen::Vector4i robots = Eigen::Vector4i::Zero();
  for (const KnownView& known : known_views) {
    const Sheet sheet(known.view, pale_ink);
    for (const game::Cell cell : game::kCells) {
      const int alike = cell.number % 2 == 0 ? 4 : 5;
      model.ground_hues[cell.number % 2] += sheet.hue(cell) / (alike * static_cast<int>(known_views.size()));
      model.pure_white |= sheet.pure_white(cell);
      if (known.board.at(cell) == Piece::kEmpty) continue;
      int kind = 0;
      sheet.judge(cell).maxCoeff(&kind);
      ++(known.board.at(cell) == Piece::kVisitor ? visitors : robots)[kind];
      model.faintest_ink = std::min(model.faintest_ink, sheet.ink(cell));
    }
  }
  for (const Piece cross : {Piece::kVisitor, Piece::kRobot}) {
    const int crosses = (cross == Piece::kVisitor ? visitors : robots)[mark_net::kCross];
    const int rings = (cross == Piece::kVisitor ? robots : visitors)[mark_net::kRing];
    model.cross = cross;
    if (crosses > 0 && rings > 0 && 3 * (crosses + rings) >= 2 * (visitors + robots).sum()) return model;
  }
  return std::nullopt;
}

}  // namespace

std::optional<MarkModel> learn_marks(std::span<const KnownView> known_views) {
  const std::optional<MarkModel> dark = learn_with_ink(known_views, false);
  return dark ? dark : learn_with_ink(known_views, true);
}

std::array<Classification, 9> classify_marks(const View& view, const MarkModel& model) {
  const Sheet sheet(view, model.pale_ink);
  const game::CellSet discoloured = discoloured_cells(sheet, model);
  std::array<Classification, 9> results;
  for (const game::Cell cell : game::kCells) {
    Classification& result = results[cell.index()];
    if (!view.shows(middle_of(cell))) {
      result.doubt = "is outside the picture";
      continue;
    }
    result = classify_mark(view, sheet, cell, model);
    // The back of a hand is as smooth as paper.
    if (result.reading.piece == Piece::kEmpty && discoloured.contains(cell)) result = {.doubt = "is covered"};
  }
  return results;
}

}  // namespace ttt::vision
