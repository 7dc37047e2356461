#include "motion/head/route.hpp"
#include "motion/pegs/machine.hpp"

namespace ttt::motion::pegs {

double Machine::lower_bound_s(bool has_light_sensor, game::Cell cell) const {
  const bool homes = feels_its_place();
  return ((homes && rolls() ? peg_timeout_ms : 0) + head::least_turn_ms(*this, has_light_sensor, cell, homes)) / 1000;
}

}  // namespace ttt::motion::pegs
