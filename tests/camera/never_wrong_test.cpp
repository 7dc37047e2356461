#include <gtest/gtest.h>
#include <opencv2/imgproc.hpp>

#include "rig/virtual_calibration.hpp"
#include "tests/camera/drawn_rigs.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/paths.hpp"
#include "vision/camera/alterations.hpp"
#include "vision/camera/labels.hpp"
#include "vision/camera/mat.hpp"
#include "vision/camera/photo.hpp"
#include "vision/camera/reader.hpp"
#include "vision/camera/score.hpp"

namespace ttt::vision {
namespace {

using game::Board;
using test::draw_rig;

const Board kShown = Board::parse("X.O/.XO/..X");

Calibration learned_from(const std::string& rig) { return Calibration::learn(std::array{draw_rig(rig, kShown, 1)}); }

Tally score(const Calibration& calibration, const KnownPhoto& photo) {
  return Tally::of(photo.board.text(), read_board(calibration, photo.image, photo.corners).reading.text());
}

/// Reads six random boards of a rig, each after `spoil` has changed its picture.
template <typename Spoil>
Tally score_games(const Calibration& calibration, const std::string& rig, Spoil spoil) {
  Random random(11);
  Tally tally;
  for (int game = 0; game < 6; ++game) {
    KnownPhoto photo = draw_rig(rig, test::random_board(random), random.next());
    spoil(photo, random);
    tally += score(calibration, photo);
  }
  return tally;
}

/// Folds the sheet along a straight line. One flank is lit, the other shaded, and both flatten out again.
void crease(KnownPhoto& photo, Random& random) {
  const double angle = random.uniform(0, CV_PI);
  const cv::Point2d through(random.uniform(80, 270), random.uniform(80, 270));
  cv::Mat3b picture = as_mat(photo.image);
  for (int y = 0; y < picture.rows; ++y) {
    for (int x = 0; x < picture.cols; ++x) {
      const double off = (cv::Point2d(x, y) - through).dot({std::cos(angle), std::sin(angle)});
      picture(y, x) *= 1 + std::copysign(0.14, off) * std::exp(-std::abs(off) / 18);
    }
  }
}

TEST(DrawnBoard, IsReadThroughHardShadowsAndCreases) {
  for (const char* const rig : {"pencil", "pencil_on_squared_paper", "ballpoint_on_ruled_paper", "red_marker"}) {
    const Calibration calibration = learned_from(rig);
    Tally tally = score_games(calibration, rig, crease);
    tally += score_games(calibration, rig, [](KnownPhoto& photo, Random&) {
      std::ranges::find(alterations(), "hard shadow", &Alteration::name)->apply(photo.image, photo.corners);
    });
    EXPECT_EQ(tally.wrong, 0) << rig;
    EXPECT_GE(tally.right, 10) << rig;
  }
}

TEST(DrawnBoard, IsReadInAnotherInkAndOnOtherPaper) {
  const Calibration calibration = learned_from("ballpoint");
  for (const char* const rig : {"pencil", "red_marker", "ballpoint_on_ruled_paper"}) {
    const Tally tally = score_games(calibration, rig, [](KnownPhoto&, Random&) {});
    EXPECT_EQ(tally.wrong, 0) << rig;
    EXPECT_GE(tally.right, 5) << rig;
  }
}

TEST(DrawnBoard, AHandACoinOrAScribbleIsNeitherMarkNorEmpty) {
  const Calibration calibration = learned_from("ballpoint");
  const auto middle_cell = [&](const auto& draw) {
    KnownPhoto photo = draw_rig("ballpoint", Board::parse("OX./X.O/.O."), 4);
    draw(as_mat(photo.image));
    return read_board(calibration, photo.image, photo.corners).reading.text()[4];
  };
  EXPECT_EQ(middle_cell([](const cv::Mat&) {}), '.');
  EXPECT_EQ(middle_cell([](cv::Mat sheet) { cv::line(sheet, {176, 176}, {200, 400}, {125, 150, 205}, 110); }), '?');
  EXPECT_EQ(middle_cell([](cv::Mat sheet) { cv::circle(sheet, {176, 176}, 20, {90, 90, 90}, cv::FILLED); }), '?');
  EXPECT_EQ(middle_cell([](cv::Mat sheet) {
              const std::vector<cv::Point> zigzag{{152, 155}, {160, 198}, {168, 153},
                                                  {178, 200}, {186, 155}, {198, 197}};
              cv::polylines(sheet, zigzag, false, {60, 40, 40}, 2);
            }),
            '?');
}

TEST(DrawnBoard, TheRobotMayDrawTheCrosses) {
  const auto exchanged = [](const char* drawn, const char* meant, Seed seed) {
    KnownPhoto photo = draw_rig("pencil", Board::parse(drawn), seed);
    photo.board = Board::parse(meant);
    return photo;
  };
  const Calibration calibration = Calibration::learn(std::array{exchanged("X.O/.XO/..X", "O.X/.OX/..O", 1)});
  EXPECT_EQ(score(calibration, exchanged("OX./X.O/.O.", "XO./O.X/.X.", 2)).right, 1);
}

TEST(ReadingBack, APoorExampleIsRefusedByName) {
  const auto expect_refusal = [](const KnownPhoto& photo) {
    const Error error = test::error_from([&] { return Calibration::learn(std::array{photo}); });
    EXPECT_EQ(error.code(), "calibration_ambiguous") << photo.name;
    EXPECT_CONTAINS(error.what(), "Cell 5 of " + photo.name + " is given as the visitor's piece (X), but is a poor");
  };
  KnownPhoto blotted = draw_rig("ballpoint", kShown, 1);
  cv::circle(as_mat(blotted.image), {176, 176}, 24, {50, 40, 40}, cv::FILLED);
  expect_refusal(blotted);

  // A second block lies in the corner of the cell.
  KnownPhoto crowded = draw_rig("small_blocks", kShown.with({5}, game::Piece::kEmpty), 1);
  cv::rectangle(as_mat(crowded.image), cv::Rect(178, 178, 25, 25), {50, 125, 40}, cv::FILLED);
  cv::rectangle(as_mat(crowded.image), cv::Rect(143, 143, 21, 21), {35, 165, 190}, cv::FILLED);
  crowded.board = kShown;
  EXPECT_CONTAINS(test::error_from([&] { return Calibration::learn(std::array{crowded}); }).what(),
                  "ell 5 of small_blocks");
}

TEST(GreyPicture, NeverMakesAColouredPieceAnEmptyCell) {
  const std::string file = test::shared_path("photos/open/tray-flags/labels.csv");
  SKIP_WITHOUT(file);
  const std::vector<Label> labels = load_labels(file);
  const auto photo_of = [](const Label& label) {
    return KnownPhoto{load_image(label.path), Board::parse(label.board), label.corners, label.path};
  };
  const Calibration calibration =
      Calibration::learn(std::array{photo_of(*std::ranges::find_if(labels, &Label::calibrate))});
  for (const Label& label : labels) {
    KnownPhoto photo = photo_of(label);
    cv::Mat grey;
    cv::cvtColor(as_mat(photo.image), grey, cv::COLOR_BGR2GRAY);
    cv::cvtColor(grey, as_mat(photo.image), cv::COLOR_GRAY2BGR);
    EXPECT_EQ(score(calibration, photo).wrong, 0) << label.path;
  }
}

TEST(OuterEdge, APieceThatLiesAcrossItIsNotAnEmptyCell) {
  const Calibration calibration = learned_from("small_blocks");
  const auto sixth_cell = [&](double share_inside) {
    KnownPhoto photo = draw_rig("small_blocks", Board::parse("X.O/.X./..O"), 2);
    const double edge = (photo.corners.points[1].x + photo.corners.points[2].x) / 2;
    const cv::Rect block(cvRound(edge - 25 * share_inside), 164, 25, 25);
    cv::rectangle(as_mat(photo.image), block, {50, 125, 40}, cv::FILLED);
    return read_board(calibration, photo.image, photo.corners).reading.text()[5];
  };
  EXPECT_EQ(sixth_cell(0.3), '?');
  EXPECT_EQ(sixth_cell(-0.1), '.');
}

/// Reads a frame that version 1.0.0 drew with its virtual camera, and then got wrong.
Sight read_old_frame(const std::string& name) {
  return read_board(Calibration::load(test::source_path("tests/samples/calibration-v1.json")),
                    load_image(test::source_path("tests/samples/misread-by-1.0.0/" + name)),
                    parse_corners("256.7 179.8 446.5 179.8 458.6 371.9 250.7 371.9"));
}

TEST(OldFrames, AShadedWhitePieceIsNotAnEmptyCell) {
  for (const char* const name : {"narrow-shadow.jpg", "wide-shadow.jpg"})
    EXPECT_EQ(Tally::of("O.X.OO.XX", read_old_frame(name).reading.text()).wrong, 0) << name;
}

TEST(OldFrames, APieceThatLiesAskewIsMeasuredAsFarOffAsItIs) {
  // The piece is 18 mm from the middle of a cell of 64 mm.
  EXPECT_NEAR(read_old_frame("drop-18-mm-off.jpg").off_centre[2], 18.0 / 64, 0.035);
}

TEST(Shadow, NeverMakesAPieceAnEmptyCell) {
  const sim::PlantSpec spec;
  sim::Renderer renderer(spec);
  Random random(3);
  for (const bool lines : {false, true}) {
    const Calibration calibration = rig::calibrate_virtual_camera(spec, {.lines = lines});
    for (int frame = 0; frame < 60; ++frame) {
      const game::Cell cell = random.pick(game::kCells);
      sim::Pieces pieces(spec, random.next());
      pieces.lay_out(test::random_board(random).with(cell, game::Piece::kRobot));
      // In this much light, a white piece has about the grey of the baseplate.
      const sim::Shot shot{
          .viewing = {.lines = lines},
          .pieces = pieces.lying(),
          .lighting = {.shadow = sim::Shadow{spec.centre(cell), random.uniform(18, 48), random.uniform(0.24, 0.42)}}};
      const KnownPhoto photo{renderer.render(shot), pieces.board(), rig::true_corners(renderer, shot.viewing)};
      EXPECT_EQ(score(calibration, photo).wrong, 0) << frame;
    }
  }
}

}  // namespace
}  // namespace ttt::vision
