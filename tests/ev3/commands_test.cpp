// These tests run the built program against an emulated EV3, both inside it and across a pseudo-terminal.

#include <fstream>
#include <future>

#include "sim/brick_server.hpp"
#include "tests/ev3/wired_brick.hpp"
#include "tests/support/process.hpp"

namespace ttt::test {
namespace {

using Arguments = std::vector<std::string>;

Arguments joined(Arguments first, const Arguments& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// An emulated EV3 on its plant, which serves a pseudo-terminal in real time.
struct ServedBrick {
  /// Supplies a piece, and serves one run of `ttt turn`. Returns the `outcome` that it prints.
  std::string turn(const Arguments& options = {}) {
    plant.pieces().supply();
    const game::Board before = plant.pieces().board();
    const Arguments call =
        joined({"turn", "--json", "--seed", "1", "--device", "ev3", "--port", server.path()}, options);
    std::future<Finished> client = std::async(std::launch::async, [&] { return run_ttt(call); });
    while (client.wait_for(hal::Milliseconds(0)) != std::future_status::ready) server.serve_a_moment();
    auto result = client.get().object();
    if (result["status"] != "moved") return result["message"];
    EXPECT_EQ(plant.pieces().board().text(), before.with({std::stoi(result["move"])}, game::Piece::kRobot).text());
    return result["outcome"];
  }

  hal::RealClock clock;
  sim::Plant plant{{}, Seed{1}};
  sim::ev3::Ev3Brick brick{plant, sim::ev3::kBluetooth.kind, Seed{1}};
  sim::BrickServer server{sim::ev3::kBluetooth, brick, Seed{1}, clock, [this] { plant.tick(); }};
};

/// A real photograph of a board on which the robot can win, and a calibration from another photograph of that rig.
class Ev3Photograph : public testing::Test {
 protected:
  void SetUp() override {
    SKIP_WITHOUT(folder_);
    const std::string calibration = scratch_.path("calibration.json");
    const auto [known_board, known_corners] = label("07.jpg");
    ASSERT_EQ(run_ttt({"calibrate", "--out", calibration, "--image", folder_ + "07.jpg", "--board", known_board,
                       "--corners", known_corners})
                  .status,
              0);
    const auto [board, corners] = label("13.jpg");
    board_ = game::Board::parse(board);
    options_ = {"--image", folder_ + "13.jpg", "--calibration", calibration, "--corners", corners};
  }

  /// Returns the board and the corners that labels.csv gives for a photograph.
  [[nodiscard]] std::pair<std::string, std::string> label(const std::string& file) const {
    std::ifstream labels(folder_ + "labels.csv");
    std::string line;
    while (std::getline(labels, line) && !line.starts_with(file)) {
    }
    return {line.substr(file.size() + 1, 9), line.substr(line.rfind(',') + 1)};
  }

  std::string folder_ = shared_path("photos/open/reachy-bricks/");
  Scratch scratch_;
  game::Board board_;
  Arguments options_;
};

TEST(Ev3Commands, TurnPlaysFromALightScanOnEitherLink) {
  for (const char* const link : {"ev3", "ev3-usb"}) {
    const Finished turn = run_ttt({"turn", "--json", "--seed", "1", "--emulate", link, "--board", "XX..O...."});
    EXPECT_EQ(turn.status, 0) << turn.out;
    EXPECT_EQ(turn.object()["table"], "XXO.O....") << link;
  }
}

TEST_F(Ev3Photograph, TurnPlaysFromItOnEitherLink) {
  for (const char* const link : {"ev3", "ev3-usb"}) {
    const Finished turn = run_ttt(joined({"turn", "--json", "--seed", "1", "--emulate", link}, options_));
    EXPECT_EQ(turn.status, 0) << turn.out;
    EXPECT_EQ(turn.object()["table"], board_.with({1}, game::Piece::kRobot).text()) << link;
  }
}

TEST_F(Ev3Photograph, AGameIsWonFromItOverAPseudoTerminal) {
  ServedBrick ev3;
  ev3.plant.pieces().lay_out(board_);
  EXPECT_EQ(ev3.turn(options_), "robot");
}

// This runs in real time, so the visitor helps the robot to win in three turns.
TEST(Ev3Commands, AWholeGameIsPlayedOverAPseudoTerminal) {
  ServedBrick ev3;
  for (const int visitors_cell : {2, 8}) {
    ASSERT_EQ(ev3.turn(), "null");
    ASSERT_EQ(ev3.plant.pieces().board().at({visitors_cell}), game::Piece::kEmpty);
    ev3.plant.pieces().put({visitors_cell}, game::Piece::kVisitor);
  }
  EXPECT_EQ(ev3.turn(), "robot");
}

}  // namespace
}  // namespace ttt::test
