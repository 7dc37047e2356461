#pragma once

#include "hal/core/leg.hpp"

namespace ttt {
namespace hal {

struct Inputs {
  bool contact[kAxisCount];
  /// The reading runs from 0 to 1023, and is lower when brighter.
  uint16_t light;
};

}  // namespace hal
}  // namespace ttt
