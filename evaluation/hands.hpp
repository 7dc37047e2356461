#pragma once

#include <string_view>

#include "sim/plant.hpp"

/// These functions do to a simulated robot what people are asked to do to a real one.
namespace ttt::evaluation {

/// Does what a topic of motion/topics.hpp asks for. Returns false if the topic is no request.
bool carry_out(std::string_view topic, sim::Plant& plant, Random& random);

/// Puts the head on its neutral place, to within a few millimetres, and opens the pliers.
void put_back_to_neutral(sim::Plant& plant, Random& random);

}  // namespace ttt::evaluation
