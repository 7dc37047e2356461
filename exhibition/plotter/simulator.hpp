#pragma once

#include <chrono>

#include "controller/result.hpp"
#include "exhibition/exhibit.hpp"
#include "exhibition/plotter/drawing.hpp"
#include "sim/faults.hpp"
#include "sim/simulated_robot.hpp"

namespace ttt::exhibition {

/// Does what only the simulated plotter needs: it sets the pace, gives the true pose, places the visitor's pieces, and
/// causes faults on request.
class Simulator {
 public:
  /// `speed` is how many times faster than a real robot it runs, or 0 for as fast as it can.
  Simulator(sim::SimulatedRobot& robot, double speed, Seed seed);

  /// Carries out `place`, `clear`, `fault` or `mend`. Returns false for any other instruction.
  [[nodiscard]] bool carry_out(const Instruction& instruction);
  /// Supplies the platform, and arms the fault that was asked for.
  void prepare_turn();
  /// Supplies the platform after a good turn, and pushes the head back to its neutral place where an operator must.
  void end_turn(const controller::TurnResult& result);
  /// Runs `checks` on a cleared table, with a simulated builder to answer them, and then puts the pieces back. The
  /// findings are told to `audience` as they come.
  void examine(Person& audience, const std::function<void(Person&)>& checks);
  void lay_out(const game::Board& board) { pieces().lay_out(board); }

  /// Calls `draw` about 25 times a second while simulated time passes.
  void on_frame(std::function<void()> draw) { draw_ = std::move(draw); }
  /// While this is on, cells count as looked at when the lamp shines on them.
  void set_scanning(bool scanning) { scanning_ = scanning; }

  [[nodiscard]] Pose pose();
  [[nodiscard]] game::Board board() { return pieces().board(); }
  [[nodiscard]] std::size_t pieces_lying() { return pieces().lying().size(); }
  void describe(JsonObject& state);

 private:
  class FastClock : public hal::Clock {
   public:
    explicit FastClock(double speed) : speed_(speed) {}
    [[nodiscard]] hal::Milliseconds now() override;
    void sleep(hal::Milliseconds time) override;

   private:
    double speed_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  };

  [[nodiscard]] sim::Pieces& pieces() { return simulated_.plant().pieces(); }
  [[nodiscard]] bool offers(const sim::Fault& fault);
  void place(const JsonValue& fields);
  /// Puts a piece in the middle of the platform, in place of one that fell there askew.
  void supply();
  void note_fault_result(const controller::TurnResult& result);
  void tick();

  sim::SimulatedRobot& simulated_;
  FastClock pace_;
  int frame_ms_;
  sim::FaultInjector injector_;
  Random hand_;
  const sim::Fault* fault_ = nullptr;
  bool armed_ = false;
  /// What came of the fault in the last turn that could show it, as the state's `fault_result`.
  std::optional<std::string_view> fault_result_;
  std::function<void()> draw_;
  bool scanning_ = false;
  game::CellSet looked_;
};

}  // namespace ttt::exhibition
