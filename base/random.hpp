#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>

namespace ttt {

using Seed = std::uint64_t;

/// Returns a seed from the system's entropy, small enough to type and to survive JSON readers that use doubles.
[[nodiscard]] Seed fresh_seed();

/// The random number generator SplitMix64. The standard library's distributions are not used, because they differ
/// between implementations and a seed must give the same run everywhere.
class Random {
 public:
  explicit Random(Seed seed) : state_(seed) {}

  std::uint64_t next() {
    state_ += 0x9E3779B97F4A7C15ULL;
    std::uint64_t bits = state_;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9ULL;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBULL;
    return bits ^ (bits >> 31U);
  }

  /// Returns a number from 0 to `count` - 1. `count` must be positive.
  int below(int count) { return static_cast<int>(((next() >> 32U) * static_cast<std::uint64_t>(count)) >> 32U); }
  /// Returns a number that is at least 0 and less than 1.
  double uniform() { return static_cast<double>(next() >> 11U) * 0x1.0p-53; }
  double uniform(double low, double high) { return low + (high - low) * uniform(); }
  bool chance(double probability) { return uniform() < probability; }

  double normal(double deviation) {
    const double radius = std::sqrt(-2 * std::log(1 - uniform()));
    return deviation * radius * std::cos(2 * std::numbers::pi * uniform());
  }

  /// Returns a random element of a container, which must not be empty.
  template <typename Items>
  const auto& pick(const Items& items) {
    return items[static_cast<std::size_t>(below(static_cast<int>(items.size())))];
  }

 private:
  std::uint64_t state_;
};

/// Returns the seed of an independent stream, such as game number `stream` of a run.
[[nodiscard]] inline Seed derive_seed(Seed seed, std::uint64_t stream) {
  return Random(Random(seed).next() ^ (stream * 0xD1342543DE82EF95ULL)).next();
}

}  // namespace ttt
