#pragma once

#include <span>

#include "controller/drop_evidence.hpp"
#include "controller/reference_keeper.hpp"

namespace ttt::controller {

/// Finds out with the light sensor whether a dropped piece lies in its cell.
class DropCheck {
 public:
  DropCheck(motion::SensorCarrier& carrier, ReferenceKeeper& keeper, const vision::LightRules& rules, SensorBuild build,
            game::Cell cell)
      : carrier_(carrier), keeper_(keeper), rules_(rules), build_(build), cell_(cell) {}

  /// Goes by the glances that were taken on the way home, and inspects the cell if they leave a doubt.
  [[nodiscard]] bool landed(std::span<const hal::LightReading> glances);

 private:
  [[nodiscard]] DropEvidence evidence(bool inspecting) const;
  /// Returns whether the looks show the dropped piece, and the light has not changed so as to fake it.
  [[nodiscard]] bool confirmed_by(std::span<const hal::LightReading> looks, bool inspecting);
  [[nodiscard]] bool inspect();

  motion::SensorCarrier& carrier_;
  ReferenceKeeper& keeper_;
  vision::LightRules rules_;
  SensorBuild build_;
  game::Cell cell_;
};

}  // namespace ttt::controller
