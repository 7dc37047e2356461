#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <string>

#include "base/json_value.hpp"
#include "controller/config/config.hpp"
#include "exhibition/exhibition.hpp"
#include "sim/faults.hpp"
#include "tests/support/paths.hpp"

namespace ttt::exhibition {

/// The whole exhibition of the simulated plotter, with its state folder, on clocks that only the test moves. Each call
/// returns once the table is at rest.
class Stand {
 public:
  /// The wall clock begins at 9 on 2 March 2026, local time.
  explicit Stand(controller::Config config = {});
  Stand(const Stand&) = delete;
  Stand& operator=(const Stand&) = delete;
  ~Stand();

  void instruct(const std::string& name, const JsonObject& fields = {});
  void place(int cell, const std::string& piece = "X");
  /// Presses Run, and returns the code of the turn, which is empty if all went well.
  std::string run();
  /// Presses Run, and Stop at the first millisecond at which `now` holds.
  std::string run_and_stop(std::function<bool(sim::Plant&)> now);
  std::string run_and_stop_after(int ms);
  /// Presses Run, cuts the computer's power after that time, and starts the program again.
  void run_and_cut_power_after(int ms);
  void restart();

  /// Changes the robot behind the program's back.
  void touch(const std::function<void(sim::SimulatedRobot&, sim::FaultInjector&)>& change);
  /// Lets the program watch its link as it does at rest, 50 times for each second.
  void watch_link_for(int seconds);
  /// Sets the wall clock, counting days from the first.
  void set_clock(int day, int hour, int minute = 0);
  /// Moves the wall clock on until nobody has come for the idle time.
  void wait_until_idle();

  /// Returns the true board, from the plant.
  [[nodiscard]] game::Board table();
  [[nodiscard]] JsonValue state();
  [[nodiscard]] std::string situation() { return state().text("situation"); }
  /// Returns the situation's name, and its code, cells and outcome where it has them, as in "foul two_pieces 8 9".
  [[nodiscard]] std::string says();
  [[nodiscard]] int score(const std::string& side) { return state()["score"][side].as<int>(); }
  [[nodiscard]] bool healthy();

  test::Scratch folder;
  /// Each change of health that was reported: "ok" or a code.
  std::vector<std::string> alarms;

 private:
  struct Program;

  controller::Config config_;
  StrategyFolder strategies_{"flat", "", {}};
  std::atomic<std::time_t> clock_ = 0;
  Seed starts_ = 0;
  std::unique_ptr<Program> program_;
};

}  // namespace ttt::exhibition
