#include "controller/checkup/workbench.hpp"

#include <fmt/core.h>

#include "motion/error_codes.hpp"

namespace ttt::controller {

double mean_signal(const std::vector<hal::LightReading>& looks) {
  double sum = 0;
  for (const hal::LightReading look : looks) sum += look.signal;
  return sum / static_cast<double>(looks.size());
}

motion::Mechanism& Workbench::use(const TrialSettings& settings) {
  Config trial = config_;
  trial.light = {};
  trial.simulator = {};
  motion::MechanismConfig& built = trial.mechanisms.chosen();
  const motion::HeadSettings head = built.head();
  head.stroke_ms = settings.stroke_ms.value_or(head.stroke_ms);
  head.samples = settings.samples.value_or(head.samples);
  head.lamp_ms = settings.lamp_ms.value_or(head.lamp_ms);
  std::string wanted = config_text(trial, false);
  if (wanted == config_in_use_) return *mechanism_;

  if (mechanism_ && !mechanism_->knows_its_place() && !built.homes_itself()) {
    throw fault(codes::kNotAtNeutral, "The head has lost its place, and has no end stops to find it by.",
                "Push the head back to its neutral place, and run this again.");
  }
  park();
  mechanism_ = built.make(hardware_.device, hardware_.clock, motion::Procedure::kQuick);
  config_in_use_ = std::move(wanted);
  mechanism_->connect();
  return *mechanism_;
}

void Workbench::park() {
  if (mechanism_ && mechanism_->knows_its_place()) mechanism_->park();
}

std::vector<hal::LightReading> Workbench::looks_at(motion::Place place, int count) {
  std::vector<hal::LightReading> looks;
  for (int taken = 0; taken < count; ++taken) {
    // Looks at an even pace could all meet the same phase of a flickering light.
    hardware_.clock.sleep(hal::Milliseconds(taken));
    looks.push_back(mechanism_->look({.in_order = {{place}}}).back().light);
  }
  return looks;
}

double Workbench::mean_at(motion::Place place, int count) { return mean_signal(looks_at(place, count)); }

vision::References Workbench::read_references(int count) {
  return {mean_at(motion::kRobotReference, count), mean_at(motion::kVisitorReference, count),
          mean_at(motion::kEmptyReference, count)};
}

void Workbench::note_difference(std::string check, const ErrorCode& code, const std::string& cause,
                                const std::string& setting) {
  const std::string sequel =
      fitting() ? fmt::format("Now {}.", setting) : fmt::format("Run `ttt setup`, or set {}.", setting);
  checkup_.record({std::move(check), on_difference_, code, cause + " " + sequel});
}

}  // namespace ttt::controller
