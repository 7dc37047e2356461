#include "motion/head/reckoning_driver.hpp"

#include <fmt/core.h>

#include "base/log.hpp"
#include "motion/head/work.hpp"

namespace ttt::motion::head {

void ReckoningDriver::go(Point target) { arrive(target, {}); }

hal::LightReading ReckoningDriver::look_from(Point target) {
  return reading_of(machine(), arrive(target, look_work(machine())));
}

void ReckoningDriver::stroke(bool open) {
  // A weak battery must not leave the jaws less than half open, or their rubber band would shut them again.
  constexpr double kOpeningFactor = 1.5;
  hal::Move work = stroke_work(machine(), open);
  if (open) work.work_ms = move_ms(kOpeningFactor * work.work_ms);
  arrive(destination(), work);
}

void ReckoningDriver::forget_place() {
  if (placed_) ++recoveries_;
  placed_ = false;
}

std::optional<Point> ReckoningDriver::position() const {
  return placed_ ? std::optional(reckoned_position()) : std::nullopt;
}

hal::MoveReport ReckoningDriver::arrive(Point target, const hal::Move& work) {
  constexpr int kMostHomings = 3;
  destination_ = machine().within_reach(target);
  for (int attempts = 1;; ++attempts) {
    try {
      if (!placed_) home();
      placed_ = true;
      return travel(*destination_, work);
    } catch (const Doubt& doubt) {
      forget_place();
      // A stroke at a place that nothing has checked could release a piece anywhere.
      if (attempts == kMostHomings || work.work == hal::Move::Work::kStroke) throw Error(doubt.fault);
      log::info(fmt::format("Homing again after {}: {}", doubt.fault.error_code().name(), doubt.fault.what()));
    } catch (const Error&) {
      forget_place();
      throw;
    }
  }
}

}  // namespace ttt::motion::head
