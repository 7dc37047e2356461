#pragma once

#include <array>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace ttt {

/// This points at the two whole numbers of anything that a config writes as [x, y].
struct PairTarget {
  template <typename Pair>
    requires requires(Pair pair) { pair.x + pair.y; }
  PairTarget(Pair* pair) : x(&pair->x), y(&pair->y) {}  // NOLINT(google-explicit-constructor)

  int* x;
  int* y;
};

/// This points at a list of numbers, which has from `fewest` to `most` items.
struct ListTarget {
  std::vector<double>* items;
  std::size_t fewest;
  std::size_t most;
  bool may_be_empty = true;
};

/// A setting is one key of the config file, bound to the variable that holds its value.
struct Setting {
  using Target = std::variant<bool*, int*, double*, std::string*, PairTarget, std::array<int, 3>*, ListTarget>;

  /// The name includes the section, as in "x_axis.pegs".
  std::string name;
  Target target;
  std::string comment;
  /// These bound a number, or each number in a list.
  double least = 0;
  double most = 0;
  /// If there are any, a text must be one of these words.
  std::vector<std::string> words;
  /// A key that another one overrides is read, but not written.
  bool overridden = false;

  [[nodiscard]] static Setting choice(std::string name, std::string& word, std::string comment,
                                      std::vector<std::string> words) {
    return {std::move(name), &word, std::move(comment), 0, 0, std::move(words)};
  }
};

}  // namespace ttt
