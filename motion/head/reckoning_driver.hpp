#pragma once

#include "base/error.hpp"
#include "motion/head/machine.hpp"

namespace ttt::motion::head {

/// A driver for drives that only count their own motion. It homes when it has no place, and tries again after a Doubt.
class ReckoningDriver : public Driver {
 public:
  void go(Point target) override;
  /// Parking proves nothing here. A head that is out of place might slip at an end stop on the way, and so hide most of
  /// its error from the landmarks that are read next.
  void go_by_check(Point /*target*/) override {}
  [[nodiscard]] hal::LightReading look_from(Point target) override;
  void stroke(bool open) override;
  void forget_place() override;
  [[nodiscard]] std::optional<Point> position() const override;
  [[nodiscard]] Point destination() const override { return destination_.value_or(machine().point(kNeutral)); }
  [[nodiscard]] int recoveries() const override { return recoveries_; }

 protected:
  /// home() and travel() throw this when homing again may help. If it does not, `fault` ends the turn.
  struct Doubt {
    Error fault;
  };

  /// Brings the head to a known place from wherever it is.
  virtual void home() = 0;
  /// Takes the head to a point within reach, where it may be already, and then does `work` (see work.hpp).
  virtual hal::MoveReport travel(Point target, const hal::Move& work) = 0;
  /// Returns where the drives' counts put the grip point. It is only asked after home().
  [[nodiscard]] virtual Point reckoned_position() const = 0;

 private:
  hal::MoveReport arrive(Point target, const hal::Move& work);

  bool placed_ = false;
  std::optional<Point> destination_;
  int recoveries_ = 0;
};

}  // namespace ttt::motion::head
