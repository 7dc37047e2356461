#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "exhibition/exhibit.hpp"
#include "exhibition/plotter/animation.hpp"
#include "exhibition/plotter/camera_setup.hpp"
#include "exhibition/plotter/jogger.hpp"
#include "exhibition/plotter/situation.hpp"
#include "exhibition/plotter/turn_runner.hpp"
#include "rig/rig.hpp"

namespace ttt::exhibition {

struct PlotterOptions {
  /// The seed of the simulated plant.
  Seed seed = 0;
  /// The simulated robot runs this many times faster than a real one, or with 0 as fast as it can.
  double speed = 1;
  /// This is told of each finished turn.
  std::function<void(const controller::TurnResult&)> on_turn;
  /// Where a real camera's calibration goes if the config names no place.
  std::string calibration_file;
};

/// The LEGO plotter on show, real or simulated, with its referee. It hands each request to the part whose job it is.
class Plotter : public Exhibit {
 public:
  Plotter(const controller::Config& config, PlotterOptions options, const StopFlag& stop);

  [[nodiscard]] std::string kind() const override { return "plotter"; }
  [[nodiscard]] std::optional<Instruction> poll(ExhibitHost& host) override;
  /// Carries out `run`, `accept`, `home`, `jog`, `pliers`, and the instructions of the camera and the Simulator.
  void carry_out(const Instruction& instruction, ExhibitHost& host) override;
  [[nodiscard]] std::optional<Error> trouble() override;
  void examine(Checkup& checkup, ExhibitHost& host, const StopFlag& stop) override;
  [[nodiscard]] std::string situation(bool idle) override;
  void describe(JsonObject& state) override;
  void remember(JsonObject& saved) override;
  void recall(const JsonValue& saved) override;

  [[nodiscard]] rig::Rig& rig() { return rig_; }
  [[nodiscard]] const CameraSetup& camera() const { return camera_; }

 private:
  void run(ExhibitHost& host);
  void steer(const Instruction& instruction, ExhibitHost& host);
  /// Finds out whether a fault of the head or the eyes still stands. Returns whether the head may go on moving.
  [[nodiscard]] bool look_again(ExhibitHost& host);
  /// Returns false unless the instruction is one of the Simulator's.
  [[nodiscard]] bool simulate(const Instruction& instruction, ExhibitHost& host);
  void count_breakdowns(ExhibitHost& host);

  [[nodiscard]] controller::Hardware watched_hardware();
  [[nodiscard]] bool connecting() const { return !simulator_ && !link_.up() && !link_.trouble(); }
  [[nodiscard]] std::optional<FaultRecord::Fault> standing_fault();
  [[nodiscard]] std::optional<game::Board> known_board();

  PlotterOptions options_;
  CameraSetup camera_;
  rig::Rig rig_;
  WatchedDevice link_;
  /// It is null for a real robot.
  std::unique_ptr<Simulator> simulator_;
  Animation animation_;
  FaultRecord faults_;
  GameTracker game_;
  TurnRunner turn_runner_;
  Jogger jogger_;
  Work work_ = Work::kNone;
  /// The strategy of the last turn. It is only compared, since it may be gone.
  const game::Strategy* last_strategy_ = nullptr;
  /// What situation() named last, whose details describe() adds.
  Situation situation_;
};

}  // namespace ttt::exhibition
