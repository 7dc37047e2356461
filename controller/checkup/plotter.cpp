#include "controller/checkup/plotter.hpp"

#include "controller/checkup/trial.hpp"
#include "controller/config/settings.hpp"
#include "controller/error_codes.hpp"

namespace ttt::controller {
namespace {

motion::Inspection inspection(Checkup& checkup, const Hardware& hardware, const Config& config) {
  return {checkup, hardware.device, hardware.clock, hardware.camera == nullptr, config.light.least_contrast};
}

/// Returns the config that suits the robot as it is built, except that its places are not checked yet.
std::optional<Config> survey(Checkup& checkup, const Hardware& hardware, Config config, Verdict on_difference) {
  if (check_device(checkup, hardware.device) &&
      config.mechanisms.chosen().measure(inspection(checkup, hardware, config), on_difference)) {
    return config;
  }
  checkup.skip("rest", "The other checks need the fault above mended first.");
  return std::nullopt;
}

bool check_layout(Checkup& checkup, const Config& config) {
  return checkup.attempt("layout", [&] {
    if (const auto found = find_contradiction(config)) throw fault(codes::kLayoutMisfit, found->cause, found->remedy);
    checkup.pass("layout", "Every station is within reach.");
  });
}

}  // namespace

void examine_plotter(Checkup& checkup, const Hardware& hardware, const Config& config) {
  std::optional<Config> measured = survey(checkup, hardware, config, Verdict::kFault);
  if (!measured || !check_layout(checkup, *measured)) return;
  try_out(checkup, hardware, *measured, Verdict::kFault);
  // After a fault, a head that cannot feel its place may be anywhere.
  const motion::MechanismConfig& mechanism = measured->mechanisms.chosen();
  if (!mechanism.feels_its_place() && checkup.count(Verdict::kFault) > 0) return;
  checkup.attempt("stations", [&] { mechanism.check_places(inspection(checkup, hardware, *measured)); });
}

std::optional<Config> fit_plotter(Checkup& checkup, const Hardware& hardware, const Config& start) {
  std::optional<Config> config = survey(checkup, hardware, start, Verdict::kAdjusted);
  if (!config) return std::nullopt;
  const bool jogged = checkup.attempt(
      "stations", [&] { config->mechanisms.chosen().learn_places(inspection(checkup, hardware, *config)); });
  if (!jogged || !check_layout(checkup, *config)) return std::nullopt;
  try_out(checkup, hardware, *config, Verdict::kAdjusted);
  return config;
}

}  // namespace ttt::controller
