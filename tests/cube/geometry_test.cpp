// These tests cover the twists and the solver.

#include "boards/cube/geometry.hpp"

#include <gtest/gtest.h>

#include <numeric>
#include <set>
#include <sstream>

#include "boards/cube/protocol.hpp"
#include "boards/cube/solver.hpp"
#include "tests/cube/reference.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/process.hpp"

namespace ttt::test {
namespace {

using namespace boards::cube;

TEST(CubeTwists, ReproduceEveryRowOfTheKit) {
  const std::string path = shared_path("oracles/cube/twists.csv");
  SKIP_WITHOUT(path);
  const auto rows = read_rows(path);
  ASSERT_EQ(rows.size(), 12U);
  for (const auto& row : rows) {
    std::vector<std::string> command{"cube", "twist", "--json"};
    std::istringstream words(row[0]);
    for (std::string word; words >> word;) command.push_back(word);
    EXPECT_EQ(run_ttt(command).object()["attach"], row[1]) << row[0];
  }
}

TEST(CubeTwists, FollowTheKitsPermutationsThroughALongSequence) {
  const std::string path = shared_path("oracles/cube/twists.csv");
  SKIP_WITHOUT(path);
  std::map<std::string, std::string> after;
  for (const auto& row : read_rows(path)) after[row[0]] = from_hex(row[1]);
  const std::string start = after.at("");
  std::string expected = start;
  Arrangement arrangement;
  Random random(1);
  for (int count = 0; count < 2000; ++count) {
    const Twist twist = random.pick(kTwists);
    const std::string& once = after.at(std::string(name(twist)));
    const std::string before = expected;
    for (std::size_t to = 1; to < start.size(); to += 2) {
      std::size_t from = 1;
      while (start.compare(from, 2, once, to, 2) != 0) from += 2;
      expected.replace(to, 2, before, from, 2);
    }
    arrangement = arrangement.after(twist);
    ASSERT_EQ(attach_packet(arrangement), expected) << "twist " << count;
  }
}

TEST(CubeTwists, AreReadAsPeopleTypeThem) {
  EXPECT_EQ(parse_twists(" X+, y\u2212;Z-\tw"), parse_twists("x+ y- z- x+"));
  EXPECT_EQ(parse_twists("w s q e d a"), parse_twists("x+ x- y+ y- z+ z-"));
  const Finished wrong = run_ttt({"cube", "twist", "x+", "v+"});
  EXPECT_EQ(wrong.status, 2);
  EXPECT_CONTAINS(wrong.err, "v+");
}

TEST(CubeSolver, ReachesExactly3674160States) {
  const std::vector<std::size_t> counts = states_by_distance();
  EXPECT_EQ(std::reduce(counts.begin(), counts.end()), 3'674'160U);
  // These are the well-known counts for the pocket cube, by quarter turns.
  EXPECT_EQ(counts, (std::vector<std::size_t>{1, 6, 27, 120, 534, 2256, 8969, 33'058, 114'149, 360'508, 930'588,
                                              1'350'852, 782'536, 90'280, 276}));
}

TEST(CubeSolver, FindsAWayBackAsShortAsAPlainSearchDoes) {
  std::vector<Arrangement> layer(1);
  std::set<std::string> seen{attach_packet({})};
  for (std::size_t distance = 0; distance <= 5; ++distance) {
    std::vector<Arrangement> next;
    for (const Arrangement& arrangement : layer) {
      const std::vector<Twist> way = way_back(arrangement);
      ASSERT_EQ(way.size(), distance);
      ASSERT_EQ(arrangement.after(way), Arrangement());
      for (const Twist twist : kTwists) {
        if (seen.insert(attach_packet(arrangement.after(twist))).second) next.push_back(arrangement.after(twist));
      }
    }
    layer = std::move(next);
  }
}

}  // namespace
}  // namespace ttt::test
