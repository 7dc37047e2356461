#include "controller/checkup/plotter.hpp"

#include "controller/checkup/jog.hpp"
#include "controller/checkup/survey.hpp"
#include "controller/checkup/trial.hpp"
#include "controller/config/settings.hpp"

namespace ttt::controller {
namespace {

/// The config that suits the robot as it is built, but for its layout.
std::optional<Config> survey(Checkup& checkup, const Hardware& hardware, const Config& config, Verdict on_difference) {
  if (check_device(checkup, hardware.device)) {
    Survey survey(checkup, hardware, config, on_difference);
    if (survey.measure_rails()) {
      survey.find_directions();
      return survey.config();
    }
  }
  checkup.skip("rest", "The other checks need the fault above mended first.");
  return std::nullopt;
}

bool check_layout(Checkup& checkup, const Config& config) {
  return checkup.attempt("layout", [&] {
    if (const auto found = find_contradiction(config)) throw fault("layout_misfit", found->cause, found->remedy);
    checkup.pass("layout", "Every station is within reach.");
  });
}

}  // namespace

void examine_plotter(Checkup& checkup, const Hardware& hardware, const Config& config) {
  const std::optional<Config> measured = survey(checkup, hardware, config, Verdict::kFault);
  if (measured && check_layout(checkup, *measured)) try_out(checkup, hardware, *measured);
}

std::optional<Config> fit_plotter(Checkup& checkup, const Hardware& hardware, const Config& start) {
  std::optional<Config> config = survey(checkup, hardware, start, Verdict::kAdjusted);
  if (!config) return std::nullopt;
  const bool jogged = checkup.attempt("stations", [&] { jog_to_stations(checkup, hardware, *config); });
  if (!jogged || !check_layout(checkup, *config)) return std::nullopt;
  try_out(checkup, hardware, *config);
  return config;
}

}  // namespace ttt::controller
