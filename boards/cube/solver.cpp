#include "boards/cube/solver.hpp"

#include <algorithm>
#include <cstdint>

namespace ttt::boards::cube {
namespace {

constexpr std::uint8_t kFixedModule = 6;
constexpr std::size_t kMovingModules = kModules - 1;
constexpr std::uint32_t kOrders = 5040;    // The seven moving modules can stand in 7! orders.
constexpr std::uint32_t kTurnings = 2187;  // Each can be turned three ways, and twists reach a third of those 3^7.
constexpr std::uint8_t kUnreached = 255;

/// A state is numbered by the order of its modules and by their turning. A twist changes each regardless of the other.
struct StateNumber {
  std::uint32_t order = 0;
  std::uint32_t turning = 0;

  [[nodiscard]] std::uint32_t index() const { return (order * kTurnings) + turning; }
};

class Distances {
 public:
  Distances() : distances_(std::size_t{kOrders} * kTurnings, kUnreached) {
    const Arrangement start;
    for (std::size_t place = 0; place < kDisplays; ++place) {
      if (start.at(place).face == 0 && start.at(place).module != kFixedModule) corners_.push_back(place);
    }
    search(tabulate(&StateNumber::order, kOrders), tabulate(&StateNumber::turning, kTurnings));
  }

  [[nodiscard]] int of(const Arrangement& arrangement) const { return distances_.at(number(arrangement).index()); }
  [[nodiscard]] const std::vector<std::size_t>& counts() const { return counts_; }

 private:
  using Steps = std::vector<std::array<std::uint32_t, kTwists.size()>>;

  [[nodiscard]] StateNumber number(const Arrangement& arrangement) const {
    StateNumber state;
    for (std::size_t at = 0; at < kMovingModules; ++at) {
      const Face here = arrangement.at(corners_[at]);
      state.order *= static_cast<std::uint32_t>(kMovingModules - at);
      for (std::size_t later = at + 1; later < kMovingModules; ++later) {
        if (arrangement.at(corners_[later]).module < here.module) ++state.order;
      }
      state.turning = (state.turning * 3) + here.face;
    }
    return state;
  }

  /// Finds what each twist makes of each value of one part of the number, by twisting a cube that has that value.
  [[nodiscard]] Steps tabulate(std::uint32_t StateNumber::* part, std::uint32_t values) const {
    Steps steps(values);
    std::vector<bool> met(values);
    std::vector<Arrangement> waiting(1);
    while (!waiting.empty()) {
      const Arrangement from = waiting.back();
      waiting.pop_back();
      for (const Twist twist : kTwists) {
        const Arrangement to = from.after(twist);
        const std::uint32_t value = number(to).*part;
        steps[number(from).*part][static_cast<std::size_t>(twist)] = value;
        if (!met[value]) waiting.push_back(to);
        met[value] = true;
      }
    }
    return steps;
  }

  void search(const Steps& orders, const Steps& turnings) {
    std::vector<std::uint32_t> layer{number({}).index()};
    distances_[layer.front()] = 0;
    while (!layer.empty()) {
      counts_.push_back(layer.size());
      std::vector<std::uint32_t> next;
      for (const std::uint32_t from : layer) {
        for (std::size_t twist = 0; twist < kTwists.size(); ++twist) {
          const std::uint32_t to =
              StateNumber{orders[from / kTurnings][twist], turnings[from % kTurnings][twist]}.index();
          if (distances_[to] != kUnreached) continue;
          distances_[to] = static_cast<std::uint8_t>(counts_.size());
          next.push_back(to);
        }
      }
      layer = std::move(next);
    }
  }

  /// This holds one place of each corner that moves.
  std::vector<std::size_t> corners_;
  std::vector<std::uint8_t> distances_;
  std::vector<std::size_t> counts_;
};

const Distances& distances() {
  static const Distances kTable;
  return kTable;
}

std::vector<Twist> twists_that_add(int change, const Arrangement& arrangement) {
  std::vector<Twist> found;
  for (const Twist twist : kTwists) {
    if (distances().of(arrangement.after(twist)) == distances().of(arrangement) + change) found.push_back(twist);
  }
  return found;
}

}  // namespace

std::vector<Twist> way_back(Arrangement arrangement) {
  std::vector<Twist> way;
  while (arrangement != Arrangement()) {
    way.push_back(twists_that_add(-1, arrangement).at(0));
    arrangement = arrangement.after(way.back());
  }
  return way;
}

std::vector<Twist> scramble(int length, Random& random) {
  std::vector<Twist> twists;
  for (int count = 0; count < length; ++count) {
    const std::vector<Twist> further = twists_that_add(1, Arrangement().after(twists));
    if (further.empty()) break;
    twists.push_back(random.pick(further));
  }
  return twists;
}

std::vector<std::size_t> states_by_distance() { return distances().counts(); }

}  // namespace ttt::boards::cube
