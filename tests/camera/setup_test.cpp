#include "vision/setup/setup.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <opencv2/imgproc.hpp>

#include "controller/camera_scanner.hpp"
#include "exhibition/plotter/camera_setup.hpp"
#include "game/catalogue.hpp"
#include "rig/virtual_calibration.hpp"
#include "tests/camera/drawn_rigs.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/process.hpp"
#include "vision/camera/labels.hpp"
#include "vision/camera/mat.hpp"
#include "vision/camera/photo.hpp"

namespace ttt::vision {
namespace {

using game::Board;
using test::error_from;

const Board kPattern = Board::parse(kSetupPattern);
const Fixtures kFixtures = controller::fixtures_of(controller::Config().mechanisms.chosen().geometry());

hal::Image picture_of(const Board& board, const sim::Viewing& viewing, bool supplied = true) {
  const sim::PlantSpec spec;
  sim::Pieces pieces(spec, 1);
  pieces.lay_out(board);
  if (supplied) pieces.supply();
  return sim::Renderer(spec).render({.viewing = viewing, .pieces = pieces.lying()});
}

Corners corners_in(const sim::Viewing& viewing) {
  return from_top_left(rig::true_corners(sim::Renderer(sim::PlantSpec()), viewing));
}

/// Returns the setup, or nothing if it was refused.
std::optional<Setup> try_setup(const SetupPhoto& photo, const std::optional<Fixtures>& fixtures = kFixtures) {
  try {
    return set_up_camera({&photo, 1}, fixtures);
  } catch (const Error& error) {
    testing::Test::RecordProperty("refused " + photo.name, error.what());
    return std::nullopt;
  }
}

/// TTT_SETUP_ROUNDS and TTT_SETUP_SEED make the next two tests a measurement on other pictures.
int from_environment(const char* name, int otherwise) {
  const char* const value = std::getenv(name);
  return value != nullptr ? std::stoi(value) : otherwise;
}

TEST(Discovery, FindsBoardsOfEveryKindOrRefuses) {
  const int rounds = from_environment("TTT_SETUP_ROUNDS", 1);
  Random random(from_environment("TTT_SETUP_SEED", 1));
  int found = 0;
  for (const std::string& rig : test::drawn_rigs()) {
    for (int round = 0; round < rounds; ++round) {
      const KnownPhoto truth = test::draw_rig(rig, kPattern, random.next());
      const auto setup = try_setup({truth.image, kPattern, std::nullopt, rig});
      if (!setup) continue;
      ++found;
      EXPECT_LT(setup->corners[0].cells_from(truth.corners), 0.45) << rig;
      EXPECT_TRUE(setup->calibration.orientation().upright()) << rig;
    }
  }
  RecordProperty("found", found);
  EXPECT_GE(found, 0.8 * rounds * static_cast<double>(test::drawn_rigs().size()));
}

TEST(Discovery, FindsTheRobotsBoardFromAnySideWithOrWithoutLines) {
  const int rounds = 10 * from_environment("TTT_SETUP_ROUNDS", 1);
  const Board game = Board::parse("X.O/OX./...");
  Random random(from_environment("TTT_SETUP_SEED", 1));
  int found = 0;
  for (int round = 0; round < rounds; ++round) {
    sim::Viewing viewing{.lines = round % 2 == 0, .mirrored = random.chance(0.5)};
    viewing.pose = {random.uniform(660, 800), random.uniform(0, 35), random.uniform(-15, 15), random.uniform(0, 360)};
    viewing.baseplate = random.pick(std::array{viewing.baseplate, sim::Colour{70, 140, 50}, sim::Colour{45, 45, 45}});
    viewing.visitor = random.pick(std::array{viewing.visitor, sim::Colour{40, 40, 190}});
    viewing.exposure = random.uniform(0.6, 1.1);
    const std::string name = fmt::format("picture {}", round);
    const auto setup = try_setup({picture_of(kPattern, viewing), kPattern, std::nullopt, name});
    if (!setup) continue;
    ++found;
    EXPECT_LT(cells_apart(corners_in(viewing), setup->corners[0]), viewing.lines ? 0.1 : 0.3) << name;
    const Calibration stored = Calibration::parse(setup->calibration.text());
    EXPECT_EQ(read_board(stored, picture_of(game, viewing), std::nullopt).reading.text(), game.text()) << name;
  }
  RecordProperty("found", found);
  EXPECT_GE(found, 0.9 * rounds);
}

TEST(Discovery, RefusesWhatIsNotThere) {
  hal::Image noise = picture_of({}, {});
  cv::RNG(1).fill(as_mat(noise), cv::RNG::UNIFORM, 0, 255);
  const hal::Image strip{3000, 2, std::vector<std::uint8_t>(18'000, 90)};
  for (const hal::Image& image : {noise, strip, picture_of({}, {}), picture_of({}, {.lines = false}),
                                  picture_of(Board::parse("O.X/.XO/.OX"), {.lines = false})}) {
    EXPECT_FALSE(try_setup({image, kPattern, std::nullopt, "it"}));
  }
}

TEST(Discovery, RefusesATurnedPictureThatNothingTiesDown) {
  const Board symmetric = Board::parse("XOX/.O./X.X");
  const KnownPhoto upside_down = test::draw_rig("grey_stones", Board::parse("X.X/.O./XOX"), 1);
  const SetupPhoto photo{upside_down.image, symmetric, std::nullopt, "it"};
  EXPECT_EQ(error_from([&] { return set_up_camera({&photo, 1}, kFixtures); }).code(), "camera_turned");
}

TEST(Discovery, NeedsNoCornersForOtherPeoplesRigs) {
  SKIP_WITHOUT(test::shared_path("photos/drawn"));
  int found = 0;
  for (const char* const folder : {"photos/open", "photos/drawn"}) {
    for (const std::string& file : find_label_files(test::shared_path(folder))) {
      std::vector<Label> labels = load_labels(file);
      std::erase_if(labels, [](const Label& label) { return !label.calibrate; });
      std::vector<SetupPhoto> photos;
      photos.reserve(labels.size());
      for (const Label& label : labels) photos.push_back({load_image(label.path), Board::parse(label.board), {}, file});
      const Error error = error_from([&] {
        const auto setup = set_up_camera(photos, kFixtures);
        EXPECT_TRUE(setup.calibration.orientation().upright()) << file;
        for (std::size_t at = 0; at < labels.size(); ++at)
          EXPECT_LT(setup.corners[at].cells_from(labels[at].corners), 0.4) << file;
        return ++found;
      });
      RecordProperty(file, error.what());
    }
  }
  EXPECT_GE(found, 7);
}

TEST(Discovery, OverrulesAFitOfEdgesThatIsAWholeCellOut) {
  const std::string file = test::shared_path("photos/drawn/nxt-pencil/labels.csv");
  SKIP_WITHOUT(file);
  const std::vector<Label> labels = load_labels(file);
  const Label& lesson = *std::ranges::find_if(labels, &Label::calibrate);
  const auto setup = try_setup({load_image(lesson.path), Board::parse(lesson.board), std::nullopt, "it"});
  ASSERT_TRUE(setup);
  const Label& shifted = labels.at(10);
  EXPECT_LT(read_board(setup->calibration, load_image(shifted.path), {}).corners.cells_from(shifted.corners), 0.2);
}

TEST(Discovery, GoesByTheLinesWhereThePiecesLieCarelessly) {
  const std::string file = test::shared_path("photos/open/tray-flags/labels.csv");
  SKIP_WITHOUT(file);
  const std::vector<Label> labels = load_labels(file);
  const Label& lesson = labels.at(1);
  const auto setup = try_setup({load_image(lesson.path), Board::parse(lesson.board), std::nullopt, "it"});
  ASSERT_TRUE(setup);
  // These two have a piece against the tray's outer wall.
  for (const Label& label : {labels.at(8), labels.at(11)})
    EXPECT_EQ(read_board(setup->calibration, load_image(label.path), {}).reading.text(), label.board);
}

/// The simulated robot behind the page's instructions. It must block in cell 3, which a mirror makes cell 1.
class CameraOnThePage : public testing::Test {
 protected:
  void instruct(const std::string& name, const JsonObject& fields) {
    ASSERT_TRUE(setup.carry_out({name, JsonValue(fields)}, rig));
  }
  std::string calibrate(JsonObject fields = {}) {
    return error_from([&] { instruct("calibrate", fields.set("lay_out", true)); }).code();
  }
  /// Returns the turn's code, and the true board after it.
  std::string play() {
    pieces.lay_out(Board::parse("XX./.O./..."));
    pieces.supply();
    const controller::TurnResult result = rig.press_run(*game::make_strategy("flat", {}), 1);
    return fmt::format("{}:{}", result.code.name(), pieces.board().text());
  }

  static constexpr std::string_view kBlocked = ":XXO.O....";
  test::Scratch files;
  std::string file = files.write("rig.json", rig::calibrate_virtual_camera({}).text());
  StopFlag stop;
  exhibition::CameraSetup setup{{.sensor = "camera", .camera = {.calibration = file}}, ""};
  rig::Rig rig{setup.rig_config(), 5, stop};
  sim::Pieces& pieces = rig.simulated()->plant().pieces();
  sim::Viewing& viewing = rig.virtual_camera()->viewing();
};

TEST_F(CameraOnThePage, AMirroredOrTurnedPictureIsRefusedUntilCalibratingPutsItRight) {
  for (const auto& [mirrored, degrees] : {std::pair{true, 0}, {false, 90}, {false, 180}, {true, 270}}) {
    viewing.mirrored = mirrored;
    viewing.pose.turn_degrees = degrees;
    EXPECT_EQ(play(), "camera_turned:XX..O....") << degrees;
    ASSERT_EQ(calibrate(), "no_error");
    EXPECT_EQ(play(), kBlocked) << degrees;
  }
}

TEST_F(CameraOnThePage, AMirroredPictureThatIsCalibratedAsSeenIsPutRight) {
  viewing.mirrored = true;
  const Board as_seen = Board::parse("OXX/..O/O.X");
  const std::array photos{KnownPhoto{picture_of(kPattern, viewing), as_seen, corners_in(viewing), "it"}};
  rig.recalibrate(Calibration::learn(photos));  // This is what version 1 of the file could hold.
  EXPECT_EQ(play(), "camera_turned:XX..O....");

  pieces.lay_out(kPattern);
  instruct("calibrate", JsonObject().set("board", as_seen.text()).set("corners", corners_in(viewing).text()));
  EXPECT_EQ(play(), kBlocked);
}

TEST_F(CameraOnThePage, GuessedCornersNeverReplaceAGoodCalibrationWithABadOne) {
  for (const char* const guess : {"225 150 480 150 495 400 215 400", "275 195 430 195 440 355 268 355",
                                  "240 180 430 180 440 372 232 372", "275 195 465 195 477 390 270 390"}) {
    const std::string before = files.read("rig.json");
    if (calibrate(JsonObject().set("corners", guess)) != "no_error") {
      EXPECT_TRUE(files.read("rig.json") == before) << guess;
    }
    EXPECT_EQ(play(), kBlocked) << guess;
  }
}

TEST_F(CameraOnThePage, OnlyTheLastTrialIsKeptAndOnlyWhenAsked) {
  const std::string good = files.read("rig.json");
  pieces.lay_out(kPattern);
  EXPECT_EQ(error_from([&] { instruct("calibrate", {}); }).code(), "platform_unseen");
  pieces.supply();
  instruct("calibration/try", {});
  instruct("calibration/try", {});
  EXPECT_EQ(error_from([&] { instruct("calibration/keep", JsonObject().set("trial", 1)); }).code(), "stale_trial");
  EXPECT_TRUE(files.read("rig.json") == good);

  for (int click = 0; click < 2; ++click) instruct("calibration/keep", JsonObject().set("trial", 2));
  EXPECT_FALSE(files.read("rig.json") == good);
  EXPECT_TRUE(files.read("rig.json.old") == good);
}

TEST_F(CameraOnThePage, ABoardWithoutLinesIsFoundByItsPieces) {
  viewing.lines = false;
  viewing.pose.turn_degrees = 20;
  ASSERT_EQ(calibrate(), "no_error");
  EXPECT_EQ(play(), kBlocked);
}

class CalibrateCommand : public testing::Test {
 protected:
  std::string saved(const std::string& name, const hal::Image& image) {
    save_image(files.path(name), image);
    return files.path(name);
  }
  test::Finished calibrate(const hal::Image& image, const std::string& board) {
    return test::run_ttt({"calibrate", "--json", "--out", files.path("rig.json"), "--annotate", files.path("found.png"),
                          "--image", saved("lesson.png", image), "--board", board});
  }
  test::JsonLine turn(const std::string& calibration, const sim::Viewing& viewing) {
    return test::run_ttt({"turn", "--json", "--calibration", calibration, "--image",
                          saved("game.png", picture_of(Board::parse("XX./.O./..."), viewing))})
        .object();
  }

  test::Scratch files;
};

TEST_F(CalibrateCommand, NeedsNoCornersAndKeepsTheOldFileWhenItRefuses) {
  const test::Finished run = calibrate(picture_of(kPattern, {}), kPattern.text());
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(run.object()["tied_by"], "references");
  EXPECT_LT(parse_corners(run.object()["corners"]).cells_from(corners_in({})), 0.1);
  EXPECT_TRUE(test::exists(files.path("found.png")));
  const std::string good = files.read("rig.json");
  EXPECT_CONTAINS(good, "\"version\":1");

  EXPECT_NE(calibrate(picture_of({}, {}), kPattern.text()).status, 0);
  EXPECT_EQ(calibrate(picture_of(kPattern, {.mirrored = true}, false), "OXX/..O/O.X").status, 3);
  EXPECT_TRUE(files.read("rig.json") == good);
  EXPECT_EQ(turn(files.path("rig.json"), {})["move"], "3");
  EXPECT_EQ(turn(files.path("rig.json"), {.mirrored = true})["status"], "refused");
}

TEST_F(CalibrateCommand, RefusesCornersThatMissThePlatformOrTheReferences) {
  const auto with_corners = [&](const std::string& corners, bool supplied) {
    return test::run_ttt({"calibrate", "--out", files.path("rig.json"), "--board", kPattern.text(), "--corners",
                          corners, "--image", saved("lesson.png", picture_of(kPattern, {}, supplied))});
  };
  // Nothing is wrong with a photograph whose platform is empty.
  ASSERT_EQ(with_corners(corners_in({}).text(), false).status, 0);
  const std::string good = files.read("rig.json");
  for (const char* const guess : {"275 195 430 195 440 355 268 355", "225 150 480 150 495 400 215 400"}) {
    const test::Finished run = with_corners(guess, true);
    EXPECT_EQ(run.status, 2) << guess;
    EXPECT_CONTAINS(run.err, "Leave --corners out");
    EXPECT_TRUE(files.read("rig.json") == good) << guess;
  }
}

TEST_F(CalibrateCommand, PutsAMirroredPhotographRightAsTheSampleOfVersion2Does) {
  const sim::Viewing mirror{.mirrored = true};
  EXPECT_EQ(calibrate(picture_of(kPattern, mirror), "OXX/..O/O.X").object()["mirrored"], "true");
  EXPECT_EQ(turn(files.path("rig.json"), mirror)["move"], "3");
  EXPECT_EQ(turn(test::source_path("tests/samples/calibration-v2.json"), mirror)["move"], "3");
}

}  // namespace
}  // namespace ttt::vision
