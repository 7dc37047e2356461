#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/plant.hpp"

namespace ttt::evaluation {

/// What a person can tell of a simulated robot by looking at it, counting, and holding a ruler to it.
class Ruler {
 public:
  struct Measurement {
    std::string topic;
    /// This says what was measured, as in "way to the platform".
    std::string words;
    std::string answer;
  };

  /// Each length is given in whole millimetres, and is off by up to `error_mm`, which is 0.5 or more.
  Ruler(const sim::Plant& plant, double error_mm, Seed seed);

  /// Marks where the grip point is, for the topic kWayMoved.
  void mark() { mark_ = plant_.grip_point(); }
  /// Returns the answer to a topic of motion/topics.hpp as it is typed, or nothing if looking cannot tell.
  [[nodiscard]] std::optional<std::string> read(std::string_view topic);
  [[nodiscard]] std::vector<Measurement> read_all();

 private:
  [[nodiscard]] std::string lengths(double first_mm, double second_mm);
  [[nodiscard]] std::string way(sim::Point from, sim::Point to) { return lengths(to.x - from.x, to.y - from.y); }

  const sim::Plant& plant_;
  double error_mm_;
  Random random_;
  sim::Point mark_;
};

/// Returns where the head is and how the pliers stand, in words that can follow "The" or "the".
[[nodiscard]] std::string describe_head(const sim::Plant& plant);

}  // namespace ttt::evaluation
