#include "motion/pegs/route.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <utility>

namespace ttt::motion::pegs {
namespace {

template <typename Left, typename Right>
concept Addable = requires(Left left, Right right) { left + right; };

static_assert(Addable<Station, Offset> && !Addable<Station, Station> && !Addable<Station, Heading>);
static_assert(!std::is_convertible_v<Offset, Station> && !std::is_convertible_v<Station, Offset>);

TEST(Route, IsTheShortestForEachProcedure) {
  const Machine machine;
  std::vector<Station> stops{{6, 3}, {2, 5}, {4, 7}, {2, 3}, {6, 7}, {4, 3}, {0, 8}};
  for (const Procedure procedure : {Procedure::kQuick, Procedure::kClassic}) {
    const auto length = [&](const std::vector<std::size_t>& order) {
      Station at{0, 7};
      double total = 0;
      for (const std::size_t stop : order)
        total += travel_ms(machine, procedure, std::exchange(at, stops[stop]), stops[stop]);
      return total + travel_ms(machine, procedure, at, {1, 2});
    };
    Machine without_inertia;
    without_inertia.settle_ms = without_inertia.spin_up_ms = 0;
    const double found = length(shortest_route(without_inertia, procedure, {0, 7}, stops, {1, 2}));
    std::vector<std::size_t> order{0, 1, 2, 3, 4, 5, 6};
    do {
      ASSERT_LE(found, length(order) + 1e-6);
    } while (std::next_permutation(order.begin(), order.end()));
  }
}

}  // namespace
}  // namespace ttt::motion::pegs
