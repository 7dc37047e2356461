#pragma once

#include <string_view>

#include "controller/result.hpp"
#include "sim/plant.hpp"

/// These functions do to a simulated robot what people are asked to do to a real one.
namespace ttt::evaluation {

/// Does what a topic of motion/topics.hpp asks for. Returns false if the topic is no request.
bool carry_out(std::string_view topic, sim::Plant& plant, Random& random);

/// Puts the head on its neutral place, to within a few millimetres, and opens the pliers.
void put_back_to_neutral(sim::Plant& plant, Random& random);

/// Does that after a turn whose message asks for it, and after any fault on open rails. Returns whether it did.
bool put_back_if_asked(const controller::TurnResult& result, sim::Plant& plant, Random& random);

[[nodiscard]] bool has_open_rails(const sim::PlantSpec& spec);

/// Opens the pliers if the turn's message says to take the piece out of them.
void empty_pliers_if_asked(const controller::TurnResult& result, sim::Plant& plant);

}  // namespace ttt::evaluation
