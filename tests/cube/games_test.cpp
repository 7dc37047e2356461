// These tests play the two games through real sockets, and judge them by what the displays show.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "tests/cube/played_cube.hpp"
#include "tests/cube/reference.hpp"
#include "tests/support/errors.hpp"

namespace ttt::test {
namespace {

constexpr cube::Colour kCoupling{0xF2, 0xB8, 0x4B, 255};
constexpr cube::Colour kLeak{0xFF, 0x4D, 0x5E, 255};

/// Checks that just those ends are drawn as leaks which meet no other end, and returns their number.
int check_leaks(const PlayedCube& played) {
  constexpr std::array<std::array<int, 2>, 4> kMouths{{{120, 4}, {235, 120}, {120, 235}, {4, 120}}};
  std::map<Border, cube::Colour> ends;
  for (const Square& square : read_attach(played.attach())) {
    const cube::Bitmap shown = played.display(square.module, square.face).bitmap();
    for (int side = 0; side < 4; ++side) {
      const auto [x, y] = kMouths.at(static_cast<std::size_t>(side));
      if (shown.at(x, y) == kCoupling || shown.at(x, y) == kLeak)
        ends[{square.module, square.face, side}] = shown.at(x, y);
    }
  }
  EXPECT_GT(ends.size(), 20U);
  const std::map<Border, Border> meeting = meeting_borders(played.attach());
  int leaks = 0;
  for (const auto& [border, colour] : ends) {
    const bool met = ends.contains(meeting.at(border));
    EXPECT_EQ(colour, met ? kCoupling : kLeak);
    leaks += met ? 0 : 1;
  }
  EXPECT_EQ(played.game.counters().text(), fmt::format(R"({{"leaks":{}}})", leaks));
  return leaks;
}

TEST(Pipes, LeakJustWhereEndsDoNotMeetUntilTheHintsHaveLedBack) {
  for (const int level : {1, 4, 11}) {
    PlayedCube played({cube::load_script("pipes"), level, static_cast<Seed>(level)});
    for (int left = level; left > 0; --left) {
      ASSERT_GT(check_leaks(played), 0);
      ASSERT_FALSE(played.game.outcome());
      const std::vector<cube::Twist> way = played.game.hint();
      ASSERT_EQ(way.size(), static_cast<std::size_t>(left));
      played.twist(way.front());
    }
    EXPECT_EQ(check_leaks(played), 0);
    EXPECT_EQ(played.game.outcome(), game::Outcome::kDraw);
  }
}

TEST(Pipes, ArePlayedInTheTerminalAndReplayed) {
  const Scratch files;
  const std::vector<std::string> flags{"--level", "3", "--seed", "8"};
  std::string twists;
  for (int count = 0; count < 3; ++count) {
    const std::vector<JsonLine> lines = run_ttt(cube_run(flags), twists + "hint\n").objects();
    twists += lines.at(lines.size() - 2).at("twist") + "\n";
  }
  std::vector<std::string> recorded = cube_run(flags);
  recorded.insert(recorded.end(), {"--record", files.path("log.jsonl")});
  const std::vector<JsonLine> lines = run_ttt(recorded, twists + "x+\nnew\n").objects();
  ASSERT_EQ(lines.size(), 8U);
  EXPECT_EQ(lines[4].at("outcome"), "visitor");
  EXPECT_EQ(lines[5].at("code"), "cube_game_over");
  EXPECT_EQ(lines[6].at("level"), "4");

  const Finished replayed = run_ttt({"replay", files.path("log.jsonl")});
  EXPECT_EQ(replayed.status, 0) << replayed.err;
  EXPECT_CONTAINS(replayed.out, "pipes at level 3, after 3 twists: won.");
  std::string log = files.read("log.jsonl");
  log.replace(log.rfind("visitor"), 7, "robot");
  EXPECT_EQ(run_ttt({"replay", files.write("changed.jsonl", log)}).status, 1);
}

TEST(CubeLogs, OfVersion1StillReplay) {
  const Finished replayed = run_ttt({"replay", "--json", source_path("tests/samples/cube-v1.jsonl")});
  EXPECT_EQ(replayed.status, 0) << replayed.err;
  EXPECT_EQ(replayed.objects().at(0).at("outcome"), "draw");
  EXPECT_EQ(replayed.objects().at(0).at("rerun"), "true");
}

/// This watches the displays for the ladybird, whose pictures are the only small ones.
class LadybirdWatch {
 public:
  /// Call this after each beat.
  testing::AssertionResult look(const PlayedCube& played) {
    std::vector<Sighting> seen;
    for (int index = 0; index < 24; ++index) {
      for (const cube::Display::Layer& layer : played.display(index / 3, index % 3).layers()) {
        if (layer.picture->bitmap().width() < 240) seen.push_back({index, layer.x, layer.y});
      }
    }
    just_arrived_ = !seen.empty() && beats_unseen_ > 0;
    beats_unseen_ = seen.empty() ? beats_unseen_ + 1 : 0;
    if (seen.size() > 1) return testing::AssertionFailure() << "She is doubled.";
    // She is on no display while a message carries her, and an offer that a twist has cut is soon repeated.
    if (beats_unseen_ > 150) return testing::AssertionFailure() << "She is lost.";
    if (seen.empty() || (!trail_.empty() && seen[0] == trail_.back())) return testing::AssertionSuccess();
    if (std::ranges::count(trail_, seen[0]) > 0) return testing::AssertionFailure() << "She has arrived twice.";
    if (!trail_.empty() && trail_.back()[0] != seen[0][0]) trail_.clear();
    trail_.push_back(seen[0]);
    return testing::AssertionSuccess();
  }

  [[nodiscard]] bool unseen() const { return beats_unseen_ > 0; }
  /// Returns whether a twist at this moment may cut an offer or its receipt.
  [[nodiscard]] bool changing_hands() const { return beats_unseen_ == 1 || just_arrived_; }

 private:
  /// This is a display's number, and x and y on it.
  using Sighting = std::array<int, 3>;

  /// This is where she has been on her present display.
  std::vector<Sighting> trail_;
  int beats_unseen_ = 0;
  bool just_arrived_ = false;
};

int berries_shown(const PlayedCube& played) {
  int berries = 0;
  for (int index = 0; index < 24; ++index) {
    berries +=
        played.display(index / 3, index % 3).bitmap().at(120, 150) == cube::Colour{0x75, 0x64, 0xF5, 255} ? 1 : 0;
  }
  return berries;
}

TEST(Ladybird, IsWonWhenTheLastBerryIsEaten) {
  PlayedCube played({cube::load_script("ladybird"), 1, 3});
  EXPECT_EQ(berries_shown(played), 3);
  for (Random random(3); !played.game.outcome(); played.wait(80)) played.twist(random.pick(cube::kTwists));
  EXPECT_EQ(played.game.outcome(), game::Outcome::kVisitor);
  played.wait(50);
  EXPECT_EQ(berries_shown(played), 0);
}

TEST(Ladybird, IsLostWhenTheTimeIsUpAndWaitsForTheFirstTwist) {
  const auto outcome = [](const std::string& input) {
    return run_ttt(cube_run({"ladybird", "--seed", "1"}), input).objects().back().at("outcome");
  };
  EXPECT_EQ(outcome("wait 1200\n"), "null");
  EXPECT_EQ(outcome("y-\nwait 1200\n"), "robot");
}

constexpr const char* kTellNeighbours = R"(
  local ladybirds_on_twist = on_twist
  function on_twist()
    ladybirds_on_twist()
    local found = {}
    for face = 0, 2 do
      for _, side in ipairs { "top", "right", "bottom", "left" } do
        table.insert(found, table.concat({ cube.across(face, side) }, "."))
      end
    end
    local neighbours = cube.neighbours()
    table.sort(neighbours)
    print(table.concat(found, " "), table.concat(neighbours))
  end)";

/// Returns what kTellNeighbours must print.
std::vector<std::string> true_neighbours(const std::string& attach) {
  constexpr std::array kSides{"top", "right", "bottom", "left"};
  std::vector<std::string> lines(8);
  std::vector<std::set<int>> neighbours(8);
  for (const auto& [own, other] : meeting_borders(attach)) {
    const auto module = static_cast<std::size_t>(own.module);
    lines[module] +=
        fmt::format("{}.{}.{} ", other.module, other.face, kSides.at(static_cast<std::size_t>(other.side)));
    if (other.module != own.module) neighbours[module].insert(other.module);
  }
  for (std::size_t module = 0; module < 8; ++module) {
    lines[module].insert(0, std::to_string(module) + ": ");
    for (const int neighbour : neighbours[module]) lines[module] += std::to_string(neighbour);
  }
  return lines;
}

TEST(Ladybird, ExistsOnceAndAllNeighboursAreRightOverTenThousandTwists) {
  cube::Script script = cube::load_script("ladybird");
  script.text += kTellNeighbours;
  PlayedCube played({script, 1, 5, 3});
  Random random(5);
  int twists_in_hand_over = 0;
  LadybirdWatch watch;
  const auto beat = [&] {
    played.game.beat();
    return watch.look(played);
  };
  for (int count = 0; count < 10'000; ++count) {
    for (int pause = random.below(8); pause > 0 && !watch.changing_hands(); --pause) ASSERT_TRUE(beat()) << count;
    twists_in_hand_over += watch.changing_hands() ? 1 : 0;
    played.game.twist(random.pick(cube::kTwists));
    while (played.game.turning()) ASSERT_TRUE(beat()) << count;
    ASSERT_EQ(std::exchange(played.printed, {}), true_neighbours(played.attach())) << count;
  }
  while (watch.unseen()) ASSERT_TRUE(beat());
  EXPECT_GT(twists_in_hand_over, 100);
  EXPECT_GT(played.game.frames_lost(), 50U);
  EXPECT_EQ(played.game.modules_stopped(), 0U);
}

}  // namespace
}  // namespace ttt::test
