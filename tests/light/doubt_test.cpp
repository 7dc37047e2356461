// These test what a scan makes of readings that noise or a piece's edge has put in doubt.

#include <gmock/gmock.h>

#include "controller/light_scanner.hpp"
#include "tests/light/workshop.hpp"
#include "tests/support/errors.hpp"

namespace ttt::test {
namespace {

using game::Piece;
using motion::Place;

/// Stands in for a head that stops for its looks. A test says what each look reads.
struct ScriptedCarrier : motion::SensorCarrier {
  void home(Place /*place*/) override {}
  std::vector<motion::Sighting> look(const motion::Tour& tour) override {
    std::vector<motion::Sighting> sightings;
    for (const auto& stops : {tour.in_any_order, tour.in_order}) {
      for (const motion::TourStop& stop : stops) sightings.push_back({stop.place, read(stop.place)});
    }
    return sightings;
  }
  std::vector<hal::LightReading> look_from_both_sides(game::Cell cell) override {
    ++searches;
    return {read(Place::of(cell)), {sides.at(searches % 2), 0}, read(Place::of(cell)), read(Place::of(cell))};
  }
  std::vector<hal::LightReading> drop_and_look(game::Cell /*cell*/) override { return {}; }
  void check_place_and_park() override {}
  void forget_place() override {}
  [[nodiscard]] int times_lost() const override { return 0; }
  [[nodiscard]] std::string_view parts_that_keep_place() const override { return "the pegs"; }

  hal::LightReading read(Place place) {
    Piece thing = place.kind == Place::Kind::kCell ? board.at(game::kCells.at(place.index)) : Piece::kEmpty;
    if (place == motion::kRobotReference || place == motion::kRobotLandmark) thing = Piece::kRobot;
    if (place == motion::kVisitorReference || place == motion::kVisitorLandmark) thing = Piece::kVisitor;
    return {static_cast<std::int16_t>(std::lround(disturb(place, truth.of(thing), looks++))), 2};
  }

  /// The robot is so slow that it has time for one scan only.
  std::string scan(bool reads_twice = true) {
    controller::LightScanner scanner(*this, {.least_contrast = 15, .wary_of_edges = true},
                                     {.reads_in_passing = false, .reads_twice = reads_twice},
                                     [this] { return hal::Milliseconds(250'000 - 4000 * looks); });
    scanner.calibrate();
    try {
      return scanner.scan().text();
    } catch (const Error& error) {
      return std::string(error.error_code().name());
    }
  }

  game::Board board = game::Board::parse("X...OX...");
  vision::References truth{210, 178, 145};
  std::function<double(Place place, double value, int look)> disturb = [](Place, double value, int) { return value; };
  /// The best look of each search for a piece's middle reads one of these in turn.
  std::array<std::int16_t, 2> sides{};
  int looks = 0;
  int searches = 0;
};

TEST(Doubt, OneNoisyLookAtAReferenceOrALandmarkSpoilsNoScan) {
  for (const Place unlucky : {motion::kRobotReference, motion::kVisitorReference, motion::kEmptyReference,
                              motion::kRobotLandmark, motion::kVisitorLandmark}) {
    for (const double noise : {-9, 9}) {
      ScriptedCarrier carrier;
      bool struck = false;
      carrier.disturb = [&](Place place, double value, int) {
        return place == unlucky && !std::exchange(struck, true) ? value + noise : value;
      };
      EXPECT_EQ(carrier.scan(), "X...OX...") << static_cast<int>(unlucky.kind) << " " << noise;
    }
  }
}

TEST(Doubt, ARobotWithNoTimeForASecondScanReadsADoubtfulCellOnceMore) {
  for (const auto& [bad_looks, expected] : {std::pair(3, "X...OX..."), {4, "?...OX..."}}) {
    ScriptedCarrier carrier;
    carrier.disturb = [left = bad_looks](Place place, double value, int) mutable {
      return place == Place::of(game::Cell{1}) && left-- > 0 ? value - 13 : value;
    };
    EXPECT_EQ(carrier.scan(), expected);
  }
}

TEST(Doubt, AveragedReferencesLetNoChangeOfGainThrough) {
  int read = 0;
  for (int from = 0; from < 40; ++from) {
    for (int percent = 75; percent < 125; ++percent) {
      const double gain = percent / 100.0;
      ScriptedCarrier carrier;
      carrier.disturb = [&](Place, double value, int look) { return look < from ? value : gain * value; };
      const std::string text = carrier.scan(from % 2 == 0);
      read += text == "X...OX..." ? 1 : 0;
      if (text.find_first_not_of("XO.?") != std::string::npos) continue;
      EXPECT_THAT(text, testing::MatchesRegex("[X?][.?]{3}[O?][X?][.?]{3}")) << from << " " << gain;
    }
  }
  EXPECT_GT(read, 500);
}

TEST(Doubt, AGrazedPieceThatReadsLikeTheOtherSideIsFoundFromNearby) {
  const sim::PlantSpec spec = plant_with({.robot = 711, .empty = 835, .visitor = 754, .spot_mm = 20});
  controller::Config config;
  config.mechanisms.chosen().give_up_reading_in_passing();
  for (const sim::Point off : {sim::Point{11, 0}, {-11, 0}, {0, 11}, {0, -11}}) {
    TurnFixture fixture("X....X...", 1, config, spec);
    const sim::Point centre = spec.centre(game::Cell{5});
    fixture.plant().pieces().add({Piece::kRobot, {centre.x + off.x, centre.y + off.y}});
    const controller::TurnResult result = expect_no_false_claim(fixture);
    EXPECT_EQ(result.status, controller::Status::kMoved) << off.x << " " << off.y << ": " << result.message;
  }
}

TEST(Doubt, APieceIsSoughtOnlyIfItsReadingAndTheNumbersBothSuggestAGraze) {
  for (const auto& [board, off, searches] :
       {std::tuple("X...OX...", 8, 0), {"XX..OX...", 0, 0}, {"XX..OX...", -8, 0}, {"XX..OX...", 8, 1}}) {
    ScriptedCarrier carrier;
    carrier.board = game::Board::parse(board);
    carrier.sides = {178, 178};
    carrier.disturb = [&, off = off](Place place, double value, int) {
      return place == Place::of(game::Cell{1}) ? value + off : value;
    };
    EXPECT_EQ(carrier.scan(), board);
    EXPECT_EQ(carrier.searches, searches) << board << " " << off;
  }
}

TEST(Doubt, OneStrayLookDuringTheSearchMakesNoOtherPiece) {
  for (const bool reads_twice : {false, true}) {
    for (const auto& [other_side, expected] :
         {std::pair<std::int16_t, std::string>(210, "OX..OX..."), {178, "XX..OX..."}}) {
      ScriptedCarrier carrier;
      carrier.board = game::Board::parse("XX..OX...");
      carrier.sides = {other_side, 210};
      carrier.disturb = [](Place place, double value, int) {
        return place == Place::of(game::Cell{1}) ? value + 8 : value;
      };
      EXPECT_EQ(carrier.scan(reads_twice), expected);
    }
  }
}

TEST(Doubt, ALastRereadThatIsSpoiltBeginsNoScanThatCouldNotEnd) {
  constexpr int kLooksBeforeLastReread = 31;
  ScriptedCarrier carrier;
  carrier.disturb = [](Place place, double value, int look) {
    return look >= kLooksBeforeLastReread ? 0.8 * value : place == Place::of(game::Cell{1}) ? value - 13 : value;
  };
  EXPECT_EQ(carrier.scan(), "scan_unsteady");
  EXPECT_EQ(carrier.looks, kLooksBeforeLastReread + 5);
}

TEST(Doubt, AboutTheSidesIsNotBlamedOnARoomThatCannotFakeAPiece) {
  ScriptedCarrier carrier;
  carrier.board = game::Board::parse("XXO.OOX.O");
  carrier.truth = {179, 219, 132};
  controller::LightScanner scanner(carrier, {.least_contrast = 15, .own_light = 107, .room_light = 21},
                                   {.has_own_light = true, .reads_in_passing = false, .reads_twice = true});
  scanner.calibrate();
  EXPECT_EQ(error_from([&] { return scanner.scan(); }).code(), "sides_alike_in_shadow");
}

}  // namespace
}  // namespace ttt::test
