#include "base/error.hpp"
#include "controller/config/settings.hpp"
#include "vision/camera/corners.hpp"

namespace ttt::controller {
namespace {

std::optional<motion::Contradiction> in_camera(const CameraConfig& camera) {
  try {
    if (!camera.corners.empty()) static_cast<void>(vision::parse_corners(camera.corners));
    return std::nullopt;
  } catch (const Error& error) {
    return {{{"camera.corners"}, error.what(), "Or leave camera.corners empty."}};
  }
}

std::optional<motion::Contradiction> in_pliers(const motion::MechanismConfig& mechanism) {
  if (!mechanism.pneumatic_pliers() || mechanism.has_own_light()) return std::nullopt;
  return {{{"light.lamp", "pliers.kind"},
           "Pneumatic pliers have no lamp.",
           "Use a sensor with a light of its own and set light.lamp = \"always\", or use a camera."}};
}

}  // namespace

std::optional<motion::Contradiction> find_contradiction(const Config& config) {
  if (auto found = config.mechanisms.chosen().find_contradiction()) return found;
  if (config.sensor == "light") {
    if (auto found = in_pliers(config.mechanisms.chosen())) return found;
    if (auto found = config.mechanisms.chosen().find_contradiction_in_guide()) return found;
  }
  return in_camera(config.camera);
}

}  // namespace ttt::controller
