#include "evaluation/builds.hpp"

#include "controller/checkup/plotter.hpp"
#include "controller/error_codes.hpp"
#include "evaluation/builder.hpp"
#include "evaluation/drawn_robot.hpp"
#include "evaluation/soak_game.hpp"
#include "vision/error_codes.hpp"

namespace ttt::evaluation {
namespace {

using Examination = std::function<void(Checkup& checkup, const controller::Hardware& hardware)>;

class BuildTrial {
 public:
  BuildTrial(const SoakPlan& plan, int number, const StopFlag& stop, Person* audience)
      : plan_(plan), stop_(stop), audience_(audience), random_(derive_seed(plan.seed, static_cast<Seed>(number))) {
    // The robot is drawn first, so that it is the same on every device and under any faults.
    build_ = {.number = number, .plant = draw_robot(random_.next())};
    plan_.seed = random_.next();
    plan_.plant = build_.plant;
    plan_.vary_sensor = false;
    plan_.config = draw_config(plan_, random_);
    plan_.vary_device = false;
    plan_.turn_lengths = std::make_shared<TurnLengths>();
    build_.robot = device_and_sensor(plan_.config);
  }

  Build run(int turns) {
    build_.questions = rehearse("setup", [&](Checkup& checkup, const controller::Hardware& hardware) {
      const std::optional<controller::Config> fitted = controller::fit_plotter(checkup, hardware, plan_.config);
      if (!fitted) return;
      // The robot plays with what a file keeps of the config.
      const std::string text = controller::config_text(*fitted);
      plan_.config = controller::parse_config(text, "the measured config");
      build_.config_text = text;
    });
    if (build_.config_text.empty()) return build_;

    build_.tally.add(soak_block(plan_, build_.number, turns, stop_));
    // A few turns under faults may include no turn without one.
    if (build_.tally.clean.turns > 0 && !build_.plays_well() && build_.told.empty()) {
      rehearse("doctor", [&](Checkup& checkup, const controller::Hardware& hardware) {
        controller::examine_plotter(checkup, hardware, plan_.config);
      });
    }
    return build_;
  }

 private:
  /// Runs a command on the robot as it stands at power-on, and returns how many questions it asked.
  int rehearse(const std::string& command, const Examination& examine) {
    const Seed seed = derive_seed(plan_.seed, command == "setup" ? kSetupStream : kSetupStream + 1);
    rig::Rig rig(plan_.config, build_.plant, seed, stop_);
    Builder builder(rig.simulated()->world(), seed, audience_);
    Checkup checkup(builder);
    checkup.attempt(command, [&] { examine(checkup, rig.hardware()); });
    for (const Finding& finding : checkup.findings()) {
      if (finding.verdict == Verdict::kFault) build_.told.push_back({command, finding});
      if (finding.verdict != Verdict::kAdjusted && !finding.code.empty())
        plan_.unmended.emplace_back(finding.code.name());
      // No turn ends with this code. Its message says how one does.
      if (finding.verdict == Verdict::kFault && finding.code == codes::kTooNoisy)
        plan_.unmended.emplace_back(codes::kUnreadable.name());
    }
    if (rig.simulated()->plant().fallen()) {
      ++build_.tally.violations;
      build_.tally.findings.push_back(
          {build_.number, 0, build_.robot, "no fault", {5, "a carriage fell off its rail during " + command}});
    }
    return builder.questions();
  }

  /// The streams below this one belong to blocks of turns.
  static constexpr Seed kSetupStream = Seed{1} << 32U;

  SoakPlan plan_;
  const StopFlag& stop_;
  Person* audience_;
  Random random_;
  Build build_;
};

}  // namespace

Build soak_build(const SoakPlan& plan, int number, int turns, const StopFlag& stop, Person* audience) {
  return BuildTrial(plan, number, stop, audience).run(turns);
}

}  // namespace ttt::evaluation
