// Several programs record in one log. None may wait for another, and none may lose a record.

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <csignal>
#include <filesystem>
#include <set>

#include "base/descriptor.hpp"
#include "tests/support/process.hpp"

namespace ttt::test {
namespace {

class SharedLog : public testing::Test {
 protected:
  [[nodiscard]] std::vector<std::string> turn(const std::string& board) const {
    return ttt_command({"turn", "--board", board, "--json", "--record", log_});
  }
  void play_turn(const std::string& board) const {
    const Finished run = Process(turn(board)).wait();
    EXPECT_EQ(run.status, 0);
    EXPECT_EQ(run.err, "");
  }

  /// Starts a game on the tiles, makes one move and leaves it waiting for the next.
  [[nodiscard]] std::unique_ptr<Process> abandon_tiles() {
    const std::string pipe = keys_folder_.path("keys");
    EXPECT_EQ(::mkfifo(pipe.c_str(), 0600), 0);
    keys_ = Descriptor(::open(pipe.c_str(), O_RDWR | O_CLOEXEC));
    std::vector<std::string> command{"/bin/sh", "-c", R"(exec "$@" <"$0")", pipe};
    for (const std::string& word : ttt_command({"tiles", "--opponent", "person", "--json", "--record", log_})) {
      command.push_back(word);
    }
    auto tiles = std::make_unique<Process>(command);
    EXPECT_TRUE(keys_.write_all("5\n"));
    tiles->await(R"("type":"move")");
    return tiles;
  }

  /// Returns the board of each whole entry that `ttt replay` finds.
  [[nodiscard]] static std::vector<std::string> boards_in(const std::string& path) {
    std::vector<std::string> boards;
    for (JsonLine& object : run_ttt({"replay", "--json", path}).objects()) {
      if (object.contains("board")) boards.push_back(object["board"]);
    }
    return boards;
  }
  [[nodiscard]] std::ptrdiff_t count_files() const {
    return std::distance(std::filesystem::directory_iterator(folder_.path()), {});
  }

  Scratch folder_;
  Scratch keys_folder_;
  Descriptor keys_;
  std::string log_ = folder_.path("day.jsonl");
};

using Boards = std::vector<std::string>;

TEST_F(SharedLog, AGameThatIsLeftHalfPlayedKeepsNoTurnOutOfTheLog) {
  const std::unique_ptr<Process> tiles = abandon_tiles();
  play_turn("X........");
  EXPECT_EQ(boards_in(log_), Boards{"X........"});

  keys_.close();
  EXPECT_EQ(tiles->wait().status, 0);
  EXPECT_EQ(boards_in(log_), (Boards{"X........", "....X...."}));
  EXPECT_EQ(count_files(), 1);
}

TEST_F(SharedLog, TheMovesOfAKilledGameReachTheLog) {
  const std::unique_ptr<Process> tiles = abandon_tiles();
  tiles->signal(SIGKILL);
  tiles->wait();
  play_turn("X........");
  EXPECT_NE(folder_.read("day.jsonl").find(R"("board":"....X....")"), std::string::npos);
  EXPECT_EQ(boards_in(log_), Boards{"X........"});
  EXPECT_EQ(count_files(), 1);
}

TEST_F(SharedLog, TurnsOutlastALockThatIsNeverGivenUp) {
  play_turn("X........");
  Descriptor holder(::open(log_.c_str(), O_RDONLY | O_CLOEXEC));
  ASSERT_EQ(::flock(holder.get(), LOCK_EX), 0);
  play_turn(".X.......");
  play_turn("..X......");
  EXPECT_EQ(boards_in(folder_.path()).size(), 3U);

  holder.close();
  play_turn("...X.....");
  EXPECT_EQ(boards_in(log_), (Boards{"X........", ".X.......", "..X......", "...X....."}));
  EXPECT_EQ(count_files(), 1);
}

TEST_F(SharedLog, NinePlottersAtOnceLeaveNineWholeTurns) {
  std::vector<std::unique_ptr<Process>> plotters;
  plotters.reserve(9);
  std::multiset<std::string> played;
  for (std::size_t cell = 0; cell < 9; ++cell) {
    plotters.push_back(std::make_unique<Process>(turn(*played.insert(std::string(9, '.').replace(cell, 1, "X")))));
  }
  for (const auto& plotter : plotters) EXPECT_EQ(plotter->wait().status, 0);
  const Boards found = boards_in(log_);
  EXPECT_EQ(std::multiset(found.begin(), found.end()), played);
  EXPECT_EQ(count_files(), 1);
}

}  // namespace
}  // namespace ttt::test
