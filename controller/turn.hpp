#pragma once

#include <functional>
#include <optional>

#include "controller/config/config.hpp"
#include "controller/observed_carrier.hpp"
#include "controller/referee.hpp"
#include "controller/result.hpp"
#include "game/strategy.hpp"
#include "hal/camera.hpp"
#include "hal/clock.hpp"
#include "hal/device.hpp"
#include "vision/camera/calibration.hpp"

namespace ttt::controller {

/// This is all that a turn touches. Recording and replay stand in for these.
struct Hardware {
  hal::Device& device;
  hal::Clock& clock;
  /// Both are null unless the config's sensor is the camera.
  hal::Camera* camera = nullptr;
  const vision::Calibration* calibration = nullptr;
};

struct TurnRequest {
  const Config& config;
  game::Strategy& strategy;
  Seed seed = 0;
  /// If the board was read from a photograph, that reading replaces the scan.
  std::optional<vision::BoardReading> photographed;
  /// This is called as each phase begins, with the result so far.
  std::function<void(Phase phase, const TurnResult& so_far)> on_phase;
  /// At an exhibition, the referee judges the board against this, and the head points at whatever is refused.
  std::optional<Expectation> expected;
  SightingObserver on_sightings;
};

/// Plays one press of Run, and remembers nothing of the last. Whatever happens, the motors are stopped afterwards. A
/// refusal or a fault is in the result and is not thrown.
[[nodiscard]] TurnResult play_turn(const Hardware& hardware, const TurnRequest& request);

}  // namespace ttt::controller
