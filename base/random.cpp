#include "base/random.hpp"

#include <random>

namespace ttt {

Seed fresh_seed() { return std::random_device()() % 1'000'000'000U; }

}  // namespace ttt
