#pragma once

#include "sim/ev3/memory.hpp"
#include "sim/ev3/ports.hpp"
#include "sim/plant.hpp"

namespace ttt::sim::ev3 {

/// Executes one direct command. Nothing can interrupt it.
class Interpreter {
 public:
  enum class State { kRunning, kDone, kFailed };

  Interpreter(Program program, Memory& memory, Peripherals& brick, Plant& plant, const BrickSpec& spec)
      : program_(std::move(program)),
        memory_(memory),
        brick_(brick),
        plant_(plant),
        spec_(spec),
        started_ms_(brick.clock_ms) {}

  /// Executes one millisecond's worth of instructions, or fewer if one of them has to wait.
  State tick();

 private:
  // The functions that return a bool say whether the instruction is finished.
  bool execute();
  void calculate();
  [[nodiscard]] bool compare() const;
  bool use_peripherals();
  void jump();
  bool use_motors();
  bool use_sensor();
  bool read_sensor(SensorPort& sensor, SensorPort::Unit unit);
  void list_devices();
  bool use_battery_buttons_or_sound();

  [[nodiscard]] const Parameter& parameter(std::size_t index) const { return current_->parameters[index]; }
  [[nodiscard]] int integer(std::size_t index) const { return memory_.integer(parameter(index)); }
  void store(std::size_t index, double value) { memory_.store(parameter(index), value); }
  [[nodiscard]] PortDevice device_on(int port) const;

  Program program_;
  Memory& memory_;
  Peripherals& brick_;
  Plant& plant_;
  const BrickSpec& spec_;
  SensorPort no_sensor_;  // This stands for every port that does not exist.
  std::uint32_t started_ms_;
  const Instruction* current_ = nullptr;
  /// The index of the next instruction. It is negative after a jump to where no instruction begins.
  int next_ = 0;
};

}  // namespace ttt::sim::ev3
