#pragma once

#include <memory>
#include <string>
#include <vector>

#include "game/strategy.hpp"
#include "replay/judge.hpp"
#include "replay/report/played.hpp"

namespace ttt::replay {

/// Reads every board once for each value of one threshold, and counts how they come out.
class Sweep {
 public:
  /// Reads KEY=FROM..TO or KEY=FROM..TO:STEP. Throws `bad_call`.
  explicit Sweep(const std::string& argument);

  /// The other thresholds stay as in `played.rules`. A turn whose board was not read by light is left out.
  void add(const Played& played);

  /// Returns one object for each value.
  [[nodiscard]] std::vector<JsonObject> json() const;
  /// Returns a table, and a sentence that names the best values.
  [[nodiscard]] std::string text() const;

 private:
  struct Row {
    double value = 0;
    /// Each board counts in one of these three.
    std::size_t read = 0;
    std::size_t refused = 0;
    std::size_t unknown = 0;
    /// These boards come out otherwise than they were recorded.
    std::size_t changed = 0;
    /// These were read whole, but contradict the true board or a clear reading of the turn, or cannot occur.
    std::size_t suspect = 0;
  };

  [[nodiscard]] Judgement judge(const Played& played, const vision::LightRules& rules) const;

  std::string key_;
  double vision::LightRules::* threshold_ = nullptr;
  std::vector<Row> rows_;
  std::size_t left_out_ = 0;
  std::unique_ptr<game::Strategy> strategy_;
};

}  // namespace ttt::replay
