#include "vision/camera/live.hpp"

#include <fmt/core.h>

#include "vision/camera/knowledge.hpp"
#include "vision/camera/mat.hpp"

namespace ttt::vision {
namespace {

using game::Piece;

/// The board and the fixtures, as far as a calibration keeps them.
cv::Rect area_with(const Fixtures& fixtures) {
  constexpr int kRimPx = kCellPx / 4;
  cv::Rect area = reading_area();
  for (const Point place : {fixtures.robot_reference, fixtures.visitor_reference, fixtures.platform}) {
    area |= grown(View{}.square_at(place), kRimPx);
  }
  return area & kept_area();
}

bool in_view(const View& view, Point place) {
  const cv::Rect square = view.square_at(place);
  return (square & cv::Rect({}, view.seen.size())) == square &&
         cv::countNonZero(view.seen(square)) > 0.9 * square.area();
}

bool calibration_shows(const Calibration::Knowledge& known, Piece piece, Point place) {
  if (!in_view(known.first_view, place)) return false;
  return judge_place(survey(known.first_view, known.pieces.ground), known.pieces, place).reading.piece == piece;
}

/// The looks of a reference, if it is to be learned from. It may have any colour, but must have a piece's form.
std::optional<Example> fresh_example(const Calibration::Knowledge& known, const Scene& scene, Piece piece,
                                     Point place) {
  if (!in_view(scene.view, place)) return std::nullopt;
  const Verdict verdict = judge_place(scene, known.pieces, place);
  if (verdict.reading.piece && verdict.reading.piece != piece) {
    if (!calibration_shows(known, piece, place)) return std::nullopt;
    throw refusal(
        "bad_references",
        fmt::format("The {} reference piece {}.", piece == Piece::kRobot ? "robot's" : "visitor's",
                    verdict.reading.piece == Piece::kEmpty ? "cannot be seen" : "looks like the other side's"),
        "Put the reference pieces back in their places. If the pieces are new ones, run `ttt calibrate`.");
  }
  if (verdict.thing.pixels.empty() || verdict.thing.cut) return std::nullopt;
  const Looks looks = looks_of(scene, verdict.thing);
  const bool well_formed = std::ranges::any_of(known.pieces.examples, [&](const Example& example) {
    const Difference apart = difference(looks, example.looks);
    return example.piece == piece && apart.size + apart.shape < 4 && looks.sharpness > example.looks.sharpness / 2;
  });
  return well_formed && scene.tolerance.strength(looks.colour) > 1.5F ? std::optional(Example{piece, looks})
                                                                      : std::nullopt;
}

/// The platform is a thing itself and runs together with its piece, so only the piece's colour is looked for.
bool shows_robot_piece(const Scene& scene, const PieceModel& model, Point place) {
  const cv::Mat3f contrasts = scene.contrast(scene.view.square_at(place));
  return std::ranges::any_of(model.examples, [&](const Example& example) {
    if (example.piece != Piece::kRobot) return false;
    const Contrast& colour = example.looks.colour;
    const auto alike = std::count_if(contrasts.begin(), contrasts.end(), [&](const Contrast& at) {
      return (at - colour).dot(at - colour) < 0.16F * colour.dot(colour);
    });
    return static_cast<float>(alike) > 0.45F * example.looks.area * kCellPx * kCellPx;
  });
}

}  // namespace

TableSight read_table(const Calibration& calibration, const hal::Image& image, const Corners& corners,
                      const Fixtures& fixtures) {
  const Calibration::Knowledge& known = calibration.knowledge();
  const Scene scene = survey(rectify(as_mat(image), corners, area_with(fixtures)), known.pieces.ground);
  PieceModel model = known.pieces;
  for (const std::optional<Example>& example :
       {fresh_example(known, scene, Piece::kRobot, fixtures.robot_reference),
        fresh_example(known, scene, Piece::kVisitor, fixtures.visitor_reference)}) {
    if (example) model.examples.push_back(*example);
  }
  TableSight sight{sight_of(scene, model, corners)};
  if (in_view(scene.view, fixtures.platform))
    sight.platform_supplied = shows_robot_piece(scene, model, fixtures.platform);
  return sight;
}

Corners usual_corners(const Calibration& calibration, const hal::Image& image) {
  return resting_places(calibration.knowledge().landmarks.front(), {image.width, image.height}).front();
}

bool is_still(const hal::Image& before, const hal::Image& after, const Corners& corners) {
  constexpr int kGlanceCellPx = 16;
  constexpr int kLeastChange = 20;
  constexpr double kMostChanged = 0.003;
  const auto glance = [&](const hal::Image& image) {
    return rectify(as_mat(image), corners,
                   {-kGlanceCellPx / 2, -kGlanceCellPx / 2, 4 * kGlanceCellPx, 4 * kGlanceCellPx}, kGlanceCellPx)
        .colours.reshape(1);
  };
  const cv::Mat first = glance(before);
  const cv::Mat second = glance(after);
  cv::Mat change;
  cv::absdiff(first * ((cv::mean(second)[0] + 1) / (cv::mean(first)[0] + 1)), second, change);
  return cv::countNonZero(change > kLeastChange) <= kMostChanged * static_cast<double>(change.total());
}

}  // namespace ttt::vision
