#pragma once

#include <string>

#include "replay/report/drift.hpp"
#include "replay/report/figures.hpp"
#include "replay/report/played.hpp"

namespace ttt::replay {

/// Builds one self-contained HTML page about a replay. It has no script, and its size is bounded however long the
/// replay is.
class Report {
 public:
  /// This many ordinary turns are drawn, and as many that were refused, failed or differ. The charts cover all.
  static constexpr std::size_t kMostCards = 1500;

  void add(const Played& played);
  /// Lists a bad row, a torn turn or a refused file.
  void add_problem(const std::string& message);

  /// `method` says in a sentence how the turns were played.
  [[nodiscard]] std::string html(const Tally& tally, const std::string& method) const;

 private:
  std::string cards_;
  std::string problems_;
  std::size_t ordinary_ = 0;
  std::size_t notable_ = 0;
  std::size_t problem_count_ = 0;
  std::size_t simulated_ = 0;
  std::size_t moves_ = 0;
  PhaseSeconds move_seconds_{};
  Drift drift_;
};

}  // namespace ttt::replay
