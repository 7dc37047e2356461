#include "vision/camera/reader.hpp"

#include <gtest/gtest.h>
#include <opencv2/imgproc.hpp>

#include "evaluation/rendered_trials.hpp"
#include "rig/virtual_calibration.hpp"
#include "tests/camera/drawn_rigs.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/paths.hpp"
#include "vision/camera/alterations.hpp"
#include "vision/camera/markers.hpp"
#include "vision/camera/mat.hpp"

namespace ttt::vision {
namespace {

using game::Board;
using test::draw_rig;
using test::error_from;

const Board kLesson = Board::parse("X.O/.XO/..X");
const Board kGame = Board::parse("OX./X.O/.O.");

Calibration calibrated(const std::string& rig) { return Calibration::learn(std::array{draw_rig(rig, kLesson, 1)}); }

std::string read(const Calibration& calibration, const KnownPhoto& photo) {
  return read_board(calibration, photo.image, photo.corners).reading.text();
}

void alter(KnownPhoto& photo, std::string_view name) {
  std::ranges::find(alterations(), name, &Alteration::name)->apply(photo.image, photo.corners);
}

Tally tally_of(const std::vector<Trial>& trials) {
  Tally tally;
  for (const Trial& trial : trials) tally += Tally::of(trial.truth, trial.read);
  return tally;
}

TEST(Tally, CountsPicturesByTheirVisibleCells) {
  EXPECT_EQ(Tally::of("X?O......", "X?O......").right, 1);
  EXPECT_EQ(Tally::of("X?O......", "??O......").unsure, 1);
  const Tally bad = Tally::of("X??O.....", "?O.X.....");
  EXPECT_EQ(std::tuple(bad.right, bad.unsure, bad.wrong), std::tuple(0, 0, 1));
  EXPECT_EQ(std::tuple(bad.hidden, bad.hidden_as_piece, bad.hidden_as_empty), std::tuple(2, 1, 1));
}

class DrawnRig : public testing::TestWithParam<std::string> {};

TEST_P(DrawnRig, IsLearnedFromOnePictureAndNeverMisread) {
  const Calibration calibration = calibrated(GetParam());
  Random random(2);
  Tally tally;
  for (int game = 0; game < 8; ++game) {
    const KnownPhoto photo = draw_rig(GetParam(), test::random_board(random), random.next());
    const std::string seen = read(calibration, photo);
    tally += Tally::of(photo.board.text(), seen);
  }
  EXPECT_EQ(tally.wrong, 0);
  // Pale stones are at the limit of what the reader can see.
  EXPECT_GE(tally.right, GetParam() == "pale_stones" ? 5 : 7);
}

INSTANTIATE_TEST_SUITE_P(Reader, DrawnRig, testing::ValuesIn(test::drawn_rigs()),
                         [](const auto& rig) { return rig.param; });

TEST(Reader, ReadsThroughChangesOfLightAndCamera) {
  for (const char* const rig : {"felt_pen", "small_blocks"}) {
    const Calibration calibration = calibrated(rig);
    for (const char* const change :
         {"darker", "brighter", "warmer", "cooler", "blur", "noise", "soft shadow", "glare"}) {
      KnownPhoto photo = draw_rig(rig, kGame, 3);
      alter(photo, change);
      EXPECT_EQ(read(calibration, photo), kGame.text()) << rig << ", " << change;
    }
  }
}

TEST(Reader, ReadsRenderedFramesOfRandomColoursLightAndPose) {
  const Tally given = tally_of(evaluation::try_rendered_frames(200, 7, false));
  EXPECT_GE(given.right, 198);
  EXPECT_EQ(given.wrong, 0);
  const Tally found = tally_of(evaluation::try_rendered_frames(20, 8, true));
  EXPECT_GE(found.right, 18);
  EXPECT_EQ(found.wrong, 0);
}

TEST(Reader, AStrayObjectIsNeitherPieceNorEmpty) {
  const Calibration calibration = calibrated("small_blocks");
  for (const cv::Scalar& colour : {cv::Scalar(40, 40, 200), cv::Scalar(20, 20, 20), cv::Scalar(100, 100, 100)}) {
    KnownPhoto photo = draw_rig("small_blocks", kGame, 4);
    cv::circle(as_mat(photo.image), {176, 176}, 22, colour, cv::FILLED);
    EXPECT_EQ(read(calibration, photo), "OX.X?O.O.") << colour;
  }
}

TEST(Reader, ABlankOrBlackPictureIsNotAnEmptyBoard) {
  const Calibration calibration = calibrated("felt_pen");
  for (const int level : {0, 200, 255}) {
    KnownPhoto photo = draw_rig("felt_pen", kGame, 5);
    as_mat(photo.image).setTo(cv::Scalar::all(level));
    EXPECT_EQ(read(calibration, photo), "?????????") << level;
    EXPECT_EQ(error_from([&] { return find_board(calibration, photo.image); }).code(), "board_not_found");
  }
}

TEST(Reader, CellsOutsideThePictureAreNotRead) {
  KnownPhoto photo = draw_rig("small_blocks", kGame, 6);
  photo.image = to_image(as_mat(photo.image).colRange(0, 225));
  const Sight sight = read_board(calibrated("small_blocks"), photo.image, photo.corners);
  EXPECT_EQ(sight.reading.text(), "OX?X.?.O?");
  EXPECT_CONTAINS(sight.unreadable().what(), "cells 3, 6 and 9 is outside the picture");
}

TEST(Finder, FollowsATurnedCamera) {
  const Calibration calibration = calibrated("wooden_tiles");
  for (const char* const turn : {"turned 20", "turned -40"}) {
    KnownPhoto photo = draw_rig("wooden_tiles", kGame, 7);
    alter(photo, turn);
    const Sight sight = read_board(calibration, photo.image, std::nullopt);
    EXPECT_LT(sight.corners.cells_from(photo.corners), 0.15) << turn;
    EXPECT_EQ(sight.reading.text(), kGame.text()) << turn;
  }
}

TEST(Finder, RefusesAnotherRig) {
  const hal::Image other = draw_rig("holes", kGame, 8).image;
  EXPECT_EQ(error_from([&] { return find_board(calibrated("wooden_tiles"), other); }).code(), "board_not_found");
}

TEST(Finder, MarkersHoldABoardWithoutLinesAtAnyAngle) {
  const auto marked = [](const Board& board) {
    KnownPhoto photo = draw_rig("holes", board, 9);
    for (int number = 0; number < kMarkerCount; ++number) {
      const hal::Image marker = draw_marker(number, 5);
      as_mat(marker).copyTo(as_mat(photo.image)(cv::Rect(4 + number % 2 * 304, 4 + number / 2 * 304, 40, 40)));
    }
    return photo;
  };
  const Calibration calibration = Calibration::parse(Calibration::learn(std::array{marked(kLesson)}).text());
  cv::Mat turned;
  cv::rotate(as_mat(marked(kGame).image), turned, cv::ROTATE_90_CLOCKWISE);
  EXPECT_EQ(read_board(calibration, to_image(turned), std::nullopt).reading.text(), kGame.text());
  EXPECT_EQ(find_markers(marker_sheet()).size(), 4U);
}

TEST(Calibration, RefusesMissingKindsByName) {
  for (const auto& [board, missing] :
       {std::pair{"X.X/.../..X", "robot's piece"}, {"O../.../...", "visitor's piece"}, {"XOX/OXO/OXO", "empty cell"}}) {
    const Error error =
        error_from([&] { return Calibration::learn(std::array{draw_rig("small_blocks", Board::parse(board), 1)}); });
    EXPECT_EQ(error.code(), "calibration_incomplete");
    EXPECT_CONTAINS(error.what(), missing);
  }
}

TEST(Calibration, RefusesKindsThatLookAlikeAndAMistypedBoard) {
  const auto refusal_for = [](const char* shown) {
    KnownPhoto photo = draw_rig("grey_stones", Board::parse(shown), 1);
    photo.board = kLesson;
    const Error error = error_from([&] { return Calibration::learn(std::array{photo}); });
    EXPECT_EQ(error.code(), "calibration_ambiguous") << shown;
    return std::string(error.what());
  };
  EXPECT_CONTAINS(refusal_for("X.X/.XX/..X"), "cannot be told from the robot's piece (O) in cell 3");
  EXPECT_CONTAINS(refusal_for("X../.X./..X"), "robot's piece (O) cannot be told from an empty cell");
  EXPECT_CONTAINS(refusal_for("X.O/.XO/..."), "Cell 9");
}

TEST(Calibration, LearnsEachKindFromItsOwnPhotograph) {
  const std::array photos{draw_rig("large_stones", Board::parse("XOX/OXO/OXO"), 1),
                          draw_rig("large_stones", Board(), 2)};
  EXPECT_EQ(read(Calibration::learn(photos), draw_rig("large_stones", kGame, 3)), kGame.text());
}

TEST(Calibration, ReadsTheSameAfterARoundTrip) {
  const Calibration learned = calibrated("two_pens");
  const Calibration loaded = Calibration::parse(learned.text());
  EXPECT_EQ(loaded.text(), learned.text());
  const KnownPhoto photo = draw_rig("two_pens", kGame, 2);
  const BoardReading first = read_board(learned, photo.image, photo.corners).reading;
  const BoardReading second = read_board(loaded, photo.image, photo.corners).reading;
  EXPECT_EQ(first.text(), kGame.text());
  EXPECT_EQ(second.text(), kGame.text());
  for (std::size_t at = 0; at < 9; ++at) EXPECT_EQ(first.cells[at].confidence, second.cells[at].confidence);
}

TEST(Calibration, OpensVersionOne) {
  const sim::PlantSpec spec;
  sim::Pieces pieces(spec, 1);
  pieces.lay_out(kGame);
  const hal::Image image = sim::Renderer(spec).render({.pieces = pieces.lying()});
  const Calibration calibration = Calibration::load(test::source_path("tests/samples/calibration-v1.json"));
  EXPECT_EQ(read_board(calibration, image, std::nullopt).reading.text(), kGame.text());
}

TEST(Calibration, RefusesDamagedAndNewerFiles) {
  std::string text = calibrated("small_blocks").text();
  const auto code_for = [](const std::string& file) {
    return error_from([&] { return Calibration::parse(file); }).code();
  };
  for (const std::size_t length : {std::size_t{0}, std::size_t{60}, text.size() / 2, text.size() - 3}) {
    EXPECT_EQ(code_for(text.substr(0, length)), "bad_calibration") << length;
  }
  EXPECT_EQ(code_for(text.replace(text.find("\"version\":1"), 11, "\"version\":3")), "calibration_too_new");
}

TEST(Corners, AreReadAsPeopleTypeThem) {
  for (const char* const typed :
       {"10 20.5 110 20 110 120 -10 120", "10,20.5,110,20,110,120,-10,120", "10 20,5 110 20 110 120 -10 120",
        " (10, 20.5), (110, 20), (110, 120), (-10, 120)\n", "10,20.5 110,20 110,120 -10,120"}) {
    EXPECT_EQ(parse_corners(typed).text(), "10 20.5 110 20 110 120 -10 120") << typed;
  }
  for (const char* const typed : {"", "1 2 3", "0 0 0 99 99 99 99 0", "0 0 99 0 0 99 99 99", "0 0 9 0 9 9 0 9",
                                  "0 0 99 0 99 99 0 nan", "0 0 1e9 0 1e9 1e9 0 1e9"}) {
    EXPECT_EQ(error_from([&] { return parse_corners(typed); }).code(), "bad_corners") << typed;
  }
}

}  // namespace
}  // namespace ttt::vision
