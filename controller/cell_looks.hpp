#pragma once

#include <array>
#include <optional>
#include <vector>

#include "hal/core/leg.hpp"
#include "vision/light/classify.hpp"

namespace ttt::controller {

/// This was read after some cells, and shows how far the sensor had drifted by then.
struct DriftWitness {
  double patch = 0;
  /// Without this, the patch's drift is taken to be that of every value. With it, drift grows with the value.
  bool scales = false;
  std::optional<vision::References> landmarks;

  [[nodiscard]] double drift_at(double value, const vision::References& references) const;
};

/// Keeps the looks at each cell since the references were read, so that they can be judged against better ones.
class CellLooks {
 public:
  void add(game::Cell cell, hal::LightReading light, const DriftWitness& witness);
  /// Returns each cell's last look, with its slack. With `reads_twice` a change of the room's light may hide in a look,
  /// so it counts only as far as an earlier one bears it out. Every cell must have a look.
  [[nodiscard]] vision::LightScan scan(const vision::References& references, bool reads_twice) const;

 private:
  struct Look {
    hal::LightReading light;
    DriftWitness witness;
  };

  std::array<std::vector<Look>, game::kCells.size()> looks_;
};

}  // namespace ttt::controller
