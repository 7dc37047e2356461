#include "evaluation/hands.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "motion/topics.hpp"

namespace ttt::evaluation {
namespace {

/// This share of the room's light gets past a pair of hands.
constexpr double kPastHands = 0.1;
/// The eye misses the middle of a rail by up to this share of its length.
constexpr double kMiddleError = 0.08;
/// A hand misses a marked place by up to this much on each axis.
constexpr double kMarkErrorMm = 3;

void push_to_middle(sim::Plant& plant, Random& random) {
  const auto aim = [&](hal::Motor axis) {
    const sim::AxisSpec& rail = plant.spec().axes[axis];
    if (rail.end_stops) return plant.carriage(axis).position_mm();
    return rail.length_mm * random.uniform(0.5 - kMiddleError, 0.5 + kMiddleError);
  };
  plant.place_head({aim(hal::kX), aim(hal::kY)});
}

bool asks_for_neutral(const controller::TurnResult& claim) {
  const std::string message = lower(claim.message);
  const std::size_t push = message.find("push ");
  return claim.code.name() == "not_at_neutral" ||
         (push != std::string::npos && message.find("neutral", push) != std::string::npos);
}

}  // namespace

bool carry_out(std::string_view topic, sim::Plant& plant, Random& random) {
  if (topic == motion::topics::kPushToMiddle) {
    push_to_middle(plant, random);
  } else if (topic == motion::topics::kShadeSensor) {
    plant.lighting().room = kPastHands;
  } else if (topic == motion::topics::kUnshadeSensor) {
    plant.lighting().room = 1;
  } else {
    return false;
  }
  return true;
}

void put_back_to_neutral(sim::Plant& plant, Random& random) {
  const auto near = [&](hal::Motor axis, double aim_mm) {
    return std::clamp(aim_mm + random.uniform(-kMarkErrorMm, kMarkErrorMm), 0.0, plant.spec().axes[axis].length_mm);
  };
  plant.place_head({near(hal::kX, plant.spec().start.x), near(hal::kY, plant.spec().start.y)});
  plant.open_pliers_by_hand();
}

bool put_back_if_asked(const controller::TurnResult& result, sim::Plant& plant, Random& random) {
  const bool lost = result.status == controller::Status::kFault && has_open_rails(plant.spec());
  if (!lost && !asks_for_neutral(result)) return false;
  put_back_to_neutral(plant, random);
  return true;
}

void empty_pliers_if_asked(const controller::TurnResult& result, sim::Plant& plant) {
  if (result.message.find("take any piece out of the pliers") != std::string::npos) plant.open_pliers_by_hand();
}

bool has_open_rails(const sim::PlantSpec& spec) {
  return !spec.axes[hal::kX].end_stops || !spec.axes[hal::kY].end_stops;
}

}  // namespace ttt::evaluation
