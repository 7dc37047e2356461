#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "replay/report/played.hpp"

namespace ttt::replay {

/// How the readings change over a replay of any length, kept in a fixed number of stretches.
class Drift {
 public:
  void add(const Played& played);
  /// The charts, as HTML.
  [[nodiscard]] std::string charts() const;

 private:
  enum Series { kRobot, kVisitor, kEmpty, kHeadroom, kConfidence, kSeconds, kSeriesCount };

  struct Sample {
    double sum = 0;
    double least = 0;
    std::size_t count = 0;

    void add(const Sample& other);
  };
  struct Stretch {
    std::string label;
    std::array<Sample, kSeriesCount> samples;
  };
  struct Line {
    Series series;
    std::string_view style;
    std::string_view name;
  };

  [[nodiscard]] std::optional<double> value(std::size_t stretch, Series series) const;
  [[nodiscard]] std::string chart(std::string_view title, const std::vector<Line>& lines,
                                  std::optional<double> floor) const;

  std::vector<Stretch> stretches_;
  std::size_t turns_in_stretch_ = 1;
  std::size_t count_ = 0;
};

}  // namespace ttt::replay
