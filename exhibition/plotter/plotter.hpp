#pragma once

#include <functional>
#include <optional>

#include "exhibition/exhibit.hpp"
#include "exhibition/plotter/camera_desk.hpp"
#include "exhibition/plotter/link.hpp"
#include "exhibition/plotter/pose_estimator.hpp"
#include "exhibition/plotter/simulator.hpp"
#include "motion/trolley.hpp"
#include "rig/rig.hpp"

namespace ttt::exhibition {

struct PlotterOptions {
  /// The simulated plant's.
  Seed seed = 0;
  /// For the simulated robot: how many times faster than a real one it runs, or 0 for as fast as it can.
  double speed = 1;
  /// Is told of each finished turn.
  std::function<void(const controller::TurnResult&)> on_turn;
  /// Where a real camera's calibration goes if the config names no place.
  std::string calibration_file;
};

/// The LEGO plotter on show, real or simulated, with its referee.
class Plotter : public Exhibit {
 public:
  Plotter(const controller::Config& config, PlotterOptions options, const StopFlag& stop);

  [[nodiscard]] std::string kind() const override { return "plotter"; }
  [[nodiscard]] std::optional<Order> attend(Stage& stage) override;
  /// `run`, `accept`, `home`, `jog`, `pliers`, `snap`, `calibrate`, and the orders of the Simulator.
  void carry_out(const Order& order, Stage& stage) override;
  void describe(JsonObject& state) override;
  void remember(JsonObject& saved) override;
  void recall(const Fields& saved) override;

  [[nodiscard]] rig::Rig& rig() { return rig_; }
  /// What the last order `snap` saw, as JPEG. Any thread may ask.
  [[nodiscard]] std::string picture() const { return camera_.picture(); }

 private:
  /// A turn that is under way.
  struct Turn {
    controller::Expectation before;
    controller::Phase phase = controller::Phase::kConnect;
    controller::TurnResult so_far;
    std::optional<game::Cell> dropping;
  };

  void run();
  void enter(controller::Phase phase, const controller::TurnResult& so_far);
  void keep_books(const controller::TurnResult& so_far);
  void note(const controller::TurnResult& result);
  void home();
  void jog(const Fields& fields);
  void by_hand(const std::function<void(motion::Trolley&)>& orders);
  void draw();

  PlotterOptions options_;
  CameraDesk camera_;
  rig::Rig rig_;
  sim::PlantSpec spec_;
  Link link_;
  std::optional<Simulator> simulator_;
  std::optional<PoseEstimator> estimator_;
  /// Of the call in hand.
  Stage* stage_ = nullptr;
  std::size_t pieces_shown_ = 0;

  controller::Expectation expected_;
  /// Whether the game on the board is in the score.
  bool counted_ = false;
  int turns_ = 0;
  std::optional<Turn> turn_;
  std::optional<JsonObject> last_;
  std::optional<JsonObject> last_fault_;
  /// As last read, with the robot's move.
  std::string board_ = ".........";
  /// Knows where the head is between one jog and the next.
  std::optional<motion::Trolley> jogger_;
};

}  // namespace ttt::exhibition
