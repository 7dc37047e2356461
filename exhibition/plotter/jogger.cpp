#include "exhibition/plotter/jogger.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace ttt::exhibition {

void Jogger::move(Stage& stage, const std::function<void(motion::Trolley&)>& motion) {
  stage.begin();
  try {
    if (!head_) {
      head_.emplace(device_, clock_, machine_, motion::Procedure::kQuick);
      head_->connect();
      head_->go(machine_.layout.neutral);
    }
    motion(*head_);
    head_->run();
  } catch (const Error& error) {
    device_.stop();
    forget_position();
    last_fault_.note(error.code(), error.what());
  }
}

void Jogger::home(Stage& stage) {
  forget_position();
  move(stage, [](motion::Trolley& /*head*/) {});
}

void Jogger::jog(const Fields& fields, Stage& stage) {
  constexpr int kLongestJogPegs = 100;
  const motion::Station from = head_ ? head_->destination() : machine_.layout.neutral;
  const auto target = [&](hal::Motor axis) {
    const std::string key = lower(hal::axis_name(axis));
    const int peg = from.along(axis) + (fields.has(key) ? fields.whole(key, -kLongestJogPegs, kLongestJogPegs) : 0);
    if (peg >= 0 && peg < machine_.axes[axis].pegs) return peg;
    throw refusal("end_of_rail", fmt::format("The {} axis has no peg {}.", hal::axis_name(axis), peg),
                  "Jog the other way.");
  };
  move(stage, [to = motion::Station{target(hal::kX), target(hal::kY)}](motion::Trolley& head) { head.go(to); });
}

void Jogger::set_pliers(bool open, Stage& stage) {
  move(stage, [open](motion::Trolley& head) { open ? head.open() : head.close(); });
}

void Jogger::describe(JsonObject& state) const {
  std::optional<std::vector<int>> pegs;
  if (head_ && head_->position()) pegs = {head_->position()->x, head_->position()->y};
  state.set("head_pegs", pegs);
}

}  // namespace ttt::exhibition
