#pragma once

#include <functional>
#include <string>

#include "base/random.hpp"

namespace ttt::game {

/// How a generation fares against an opponent who plays any empty cell, over both seats. The chances are exact, so
/// zero means that nobody can win against the list.
struct Generation {
  int number = 0;
  double best_loss_chance = 1;
  double mean_loss_chance = 1;
  /// The length of the best list.
  int rules = 0;
};

struct EvolveOptions {
  Seed seed = 1;
  /// At most this many generations are bred. Evolution ends sooner once a list never loses and has stopped getting
  /// shorter.
  int generations = 2000;
  /// Without the named rules, even winning and blocking have to be discovered.
  bool patterns_only = false;
  /// This is called after each generation, and returns whether to go on.
  std::function<bool(const Generation& generation)> on_generation;
};

struct Evolved {
  Generation last;
  /// The best list, as the text of a .toml strategy.
  std::string toml;
};

/// Breeds rule lists from random ones, by selection, crossover and mutation. Fitness comes from play alone.
[[nodiscard]] Evolved evolve(const EvolveOptions& options);

/// The file of the built-in `genetic`, in the state folder.
[[nodiscard]] std::string default_genetic_path();

}  // namespace ttt::game
