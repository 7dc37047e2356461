#pragma once

#include <string>
#include <vector>

namespace ttt::exhibition {

/// A chart of percentages over games or generations. Its texts are the program's own, and are not escaped.
struct Curve {
  struct Series {
    std::string name;
    std::vector<double> percents;
  };
  std::string title;
  std::string steps_name;
  std::vector<int> steps;
  /// There are at most three series, each with a value for each step.
  std::vector<Series> series;
};

[[nodiscard]] std::string draw_svg(const Curve& curve);

}  // namespace ttt::exhibition
