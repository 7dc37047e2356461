#pragma once

#include "controller/config/config.hpp"

namespace ttt::test {

/// Returns the peg plotter's part of a config.
[[nodiscard]] inline motion::pegs::Machine& pegs_of(controller::Config& config) {
  return config.mechanisms.get<motion::pegs::Machine>();
}
[[nodiscard]] inline const motion::pegs::Machine& pegs_of(const controller::Config& config) {
  return config.mechanisms.get<motion::pegs::Machine>();
}

}  // namespace ttt::test
