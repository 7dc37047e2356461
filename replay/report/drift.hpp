#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "replay/report/played.hpp"

namespace ttt::replay {

/// Follows the readings over a replay of any length, in a fixed number of stretches of turns.
class Drift {
 public:
  /// A turn that failed or differs has a `failure`, which is the id of its card, or empty if it has no card.
  void add(const Played& played, const TurnReadings& readings, const std::optional<std::string>& failure);
  /// Returns the charts as HTML.
  [[nodiscard]] std::string charts() const;

 private:
  enum Series {
    kRobot,
    kVisitor,
    kEmpty,
    kGap,
    kNeededGap,
    kHeadroom,
    kPlatform,
    kDrop,
    kConfidence,
    kBattery,
    kSeconds,
    kSeriesCount
  };

  /// The line goes through the figures that counted. The spread covers every reading, from `lowest` to `highest`.
  struct Sample {
    double sum = 0;
    double least = 0;
    std::size_t count = 0;
    std::optional<double> lowest;
    std::optional<double> highest;

    void count_in(double value);
    void cover(double value);
    void add(const Sample& other);
  };
  struct Stretch {
    std::string label;
    std::array<Sample, kSeriesCount> samples;
    std::size_t failures = 0;
    /// These two tell of the first failure.
    std::string card;
    std::string hint;

    void add(const Stretch& later);
  };
  struct Line {
    Series series;
    std::string_view style;
    std::string_view name;
  };

  static void add_light(Stretch& stretch, const TurnReadings& readings);
  [[nodiscard]] std::optional<double> value(std::size_t stretch, Series series) const;
  [[nodiscard]] double x_of(std::size_t stretch) const;
  [[nodiscard]] std::string failure_marks() const;
  [[nodiscard]] std::string chart(std::string_view title, const std::vector<Line>& lines,
                                  std::optional<double> floor) const;

  std::vector<Stretch> stretches_;
  std::size_t turns_in_stretch_ = 1;
  std::size_t count_ = 0;
};

}  // namespace ttt::replay
