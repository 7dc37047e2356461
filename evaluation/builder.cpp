#include "evaluation/builder.hpp"

#include <fmt/core.h>

#include "evaluation/hands.hpp"
#include "motion/topics.hpp"

namespace ttt::evaluation {
namespace {

constexpr double kRulerErrorMm = 2;
/// The robot stands idle for this long over each question, which is enough for a device to give up on its host.
constexpr hal::Milliseconds kTimeToAnswer{3000};

}  // namespace

Builder::Builder(sim::World& world, Seed seed, Person* audience)
    : world_(world),
      audience_(audience),
      random_(derive_seed(seed, 30)),
      ruler_(world.plant(), kRulerErrorMm, derive_seed(seed, 31)) {
  world.plant().pieces().supply();
}

void Builder::tell(const Finding& finding) {
  if (audience_ != nullptr) audience_->tell(finding);
}

void Builder::advise(std::string_view words) {
  if (audience_ != nullptr) audience_->advise(words);
}

std::optional<std::string> Builder::ask_about(std::string_view topic, std::string_view question) {
  ++questions_;
  const bool done = carry_out(topic, world_.plant(), random_);
  world_.sleep(kTimeToAnswer);
  if (topic == motion::topics::kPushToMiddle) ruler_.mark();
  const std::optional<std::string> answer = done ? "" : ruler_.read(topic);
  advise(fmt::format("{} {}", question, done ? "(done)" : answer.value_or("(no answer)")));
  return answer;
}

}  // namespace ttt::evaluation
