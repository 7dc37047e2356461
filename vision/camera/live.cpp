#include "vision/camera/live.hpp"

#include <fmt/core.h>

#include "vision/camera/learned.hpp"
#include "vision/camera/mat.hpp"
#include "vision/error_codes.hpp"

namespace ttt::vision {
namespace {

using game::Piece;

/// Returns the area that holds the board and the fixtures, cut to what a calibration keeps.
cv::Rect area_with(const Fixtures& fixtures) {
  constexpr int kFixtureRimPx = kCellPx / 4;
  cv::Rect area = reading_area();
  for (const Point place : {fixtures.robot_reference, fixtures.visitor_reference, fixtures.platform}) {
    area |= grown(View{}.square_at(place), kFixtureRimPx);
  }
  return area & kept_area();
}

bool in_view(const View& view, Point place) {
  constexpr double kLeastShareInView = 0.9;
  const cv::Rect square = view.square_at(place);
  return (square & cv::Rect({}, view.seen.size())) == square &&
         cv::countNonZero(view.seen(square)) > kLeastShareInView * square.area();
}

bool calibration_shows(const Calibration::Learned& known, Piece piece, Point place) {
  if (!in_view(known.first_view, place)) return false;
  return classify_place(segment(known.first_view, known.pieces), known.pieces, place).reading.piece == piece;
}

/// Returns a reference piece as a new example, if it is fit to learn from. It may have any colour, but must have a
/// piece's form.
std::optional<Example> fresh_example(const Calibration::Learned& known, const Scene& scene, Piece piece, Point place) {
  constexpr int kMostDifferenceInForm = 4;
  constexpr float kLeastStrengthOfReference = 1.5F;
  if (!in_view(scene.view, place)) return std::nullopt;
  const Classification result = classify_place(scene, known.pieces, place);
  if (result.reading.piece && result.reading.piece != piece) {
    if (!calibration_shows(known, piece, place)) return std::nullopt;
    throw refusal(codes::kBadReferences,
                  fmt::format("The {} reference piece {}.", piece == Piece::kRobot ? "robot's" : "visitor's",
                              result.reading.piece == Piece::kEmpty ? "cannot be seen" : "looks like the other side's"),
                  "Put the reference pieces back in their places. If the pieces are new ones, run `ttt calibrate`.");
  }
  if (result.thing.pixels.empty() || result.thing.cut) return std::nullopt;
  const Appearance appearance = appearance_of(scene, result.thing);
  const bool well_formed = std::ranges::any_of(known.pieces.examples, [&](const Example& example) {
    const Difference apart = difference(appearance, example.appearance);
    return example.piece == piece && apart.size + apart.shape < kMostDifferenceInForm &&
           appearance.sharpness > example.appearance.sharpness / 2;
  });
  return well_formed && scene.tolerance.strength(appearance.colour) > kLeastStrengthOfReference
             ? std::optional(Example{piece, appearance})
             : std::nullopt;
}

/// The platform and the pliers run together with their piece, so only the piece's colour is looked for. Returns how
/// far the middle of that colour is from `place`, in cells, or nothing if there is too little of it.
std::optional<double> find_robot_colour(const Scene& scene, const PieceModel& model, Point place) {
  // A pixel has the piece's colour if its contrast is off by less than 0.4 of the piece's.
  constexpr float kMostErrorSquared = 0.16F;
  constexpr float kLeastShareOfPiece = 0.45F;
  const cv::Mat3f contrasts = scene.contrast(scene.view.square_at(place));
  for (const Example& example : model.examples) {
    if (example.piece != Piece::kRobot) continue;
    const Contrast& colour = example.appearance.colour;
    int alike = 0;
    cv::Point sum;
    for (int y = 0; y < contrasts.rows; ++y) {
      for (int x = 0; x < contrasts.cols; ++x) {
        const Contrast error = contrasts(y, x) - colour;
        if (error.dot(error) >= kMostErrorSquared * colour.dot(colour)) continue;
        ++alike;
        sum += cv::Point(x, y);
      }
    }
    if (static_cast<float>(alike) <= kLeastShareOfPiece * example.appearance.area * kCellPx * kCellPx) continue;
    const auto off = [&](int total) { return std::abs((1.0 * total / alike + 0.5) / kCellPx - 0.5); };
    return std::max(off(sum.x), off(sum.y));
  }
  return std::nullopt;
}

}  // namespace

TableSight read_table(const Calibration& calibration, const hal::Image& image, const Corners& corners,
                      const Fixtures& fixtures) {
  const Calibration::Learned& known = calibration.learned();
  if (known.drawn) {
    const View view = rectify(as_mat(image), corners, reading_area());
    return {sight_of(classify_view(view, known), view, corners)};
  }
  const Scene scene = segment(rectify(as_mat(image), corners, area_with(fixtures)), known.pieces);
  PieceModel model = known.pieces;
  for (const std::optional<Example>& example :
       {fresh_example(known, scene, Piece::kRobot, fixtures.robot_reference),
        fresh_example(known, scene, Piece::kVisitor, fixtures.visitor_reference)}) {
    if (example) model.examples.push_back(*example);
  }
  TableSight sight{sight_of(classify_board(scene, model), scene.view, corners)};
  sight.references_seen = model.examples.size() == known.pieces.examples.size() + 2;
  if (in_view(scene.view, fixtures.platform))
    sight.platform_supplied = find_robot_colour(scene, model, fixtures.platform).has_value();
  return sight;
}

bool shows_piece_over(const Calibration& calibration, const hal::Image& image, const Corners& corners,
                      game::Cell cell) {
  // This allows for a carried piece seeming to be further from the camera's foot than it is.
  constexpr double kMostOffCells = 0.25;
  const PieceModel& model = calibration.learned().pieces;
  const Scene scene = segment(rectify(as_mat(image), corners, reading_area()), model);
  const std::optional<double> off = find_robot_colour(scene, model, middle_of(cell));
  return off && *off <= kMostOffCells;
}

Corners usual_corners(const Calibration& calibration, const hal::Image& image) {
  return unmoved_corners(calibration.learned().landmarks.front(), {image.width, image.height}).front();
}

bool is_still(const hal::Image& before, const hal::Image& after, const Corners& corners) {
  constexpr int kThumbnailCellPx = 16;
  constexpr int kLeastChangeLevels = 20;
  constexpr double kMostShareChanged = 0.003;
  const auto thumbnail = [&](const hal::Image& image) {
    return rectify(as_mat(image), corners,
                   {-kThumbnailCellPx / 2, -kThumbnailCellPx / 2, 4 * kThumbnailCellPx, 4 * kThumbnailCellPx},
                   kThumbnailCellPx)
        .colours.reshape(1);
  };
  const cv::Mat first = thumbnail(before);
  const cv::Mat second = thumbnail(after);
  cv::Mat change;
  cv::absdiff(first * ((cv::mean(second)[0] + 1) / (cv::mean(first)[0] + 1)), second, change);
  return cv::countNonZero(change > kLeastChangeLevels) <= kMostShareChanged * static_cast<double>(change.total());
}

}  // namespace ttt::vision
