#include "controller/cell_looks.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "controller/light_values.hpp"
#include "vision/light/landmarks.hpp"

namespace ttt::controller {

double DriftWitness::drift_at(double value, const vision::References& references) const {
  if (landmarks) return vision::drift_at(value, references, *landmarks);
  const double drift = std::abs(patch - references.empty);
  return scales ? drift * std::abs(value) / std::max(std::abs(references.empty), 1.0) : drift;
}

void CellLooks::add(game::Cell cell, hal::LightReading light, const DriftWitness& witness) {
  looks_.at(cell.index()).push_back({light, witness});
}

vision::LightScan CellLooks::scan(const vision::References& references, bool reads_twice) const {
  const auto value = [&](const Look& look) {
    return value_of(look.light, look.witness.drift_at(look.light.signal, references));
  };
  vision::LightScan scan{references};
  for (const game::Cell cell : game::kCells) {
    const std::span looks(looks_.at(cell.index()));
    vision::LightValue& last = scan.cells.at(cell.index()) = value(looks.back());
    if (!reads_twice) continue;
    double disagreement = std::abs(references.brightest());
    for (const Look& look : looks.first(looks.size() - 1)) {
      const vision::LightValue earlier = value(look);
      disagreement = std::min(disagreement, std::max(std::abs(earlier.value - last.value), earlier.slack));
    }
    last.slack = std::max(last.slack, disagreement);
  }
  return scan;
}

}  // namespace ttt::controller
