#include "exhibition/plotter/jogger.hpp"

namespace ttt::exhibition {

std::unique_ptr<motion::Mechanism> Jogger::make_mechanism() const {
  return config_.make(device_, clock_, motion::Procedure::kQuick);
}

std::optional<Error> Jogger::move(ExhibitHost& host, const std::function<void(motion::Mechanism&)>& motion) {
  host.begin();
  try {
    if (!head_) {
      head_ = make_mechanism();
      head_->connect();
      head_->home(motion::kNeutral);
    }
    motion(*head_);
  } catch (const Error& error) {
    device_.stop();
    forget_position();
    return error;
  }
  return std::nullopt;
}

std::optional<Error> Jogger::home(ExhibitHost& host) {
  forget_position();
  return move(host, [](motion::Mechanism& /*head*/) {});
}

std::optional<Error> Jogger::jog(const JsonValue& fields, ExhibitHost& host) {
  constexpr int kLongestJog = 100;
  const auto along = [&](const char* key) {
    return fields.has(key) ? fields.whole(key, -kLongestJog, kLongestJog) : 0;
  };
  const motion::JogSteps steps{along("x"), along("y")};
  head_ ? head_->require_room_to_jog(steps) : make_mechanism()->require_room_to_jog(steps);
  return move(host, [steps](motion::Mechanism& head) { head.jog(steps); });
}

std::optional<Error> Jogger::set_pliers(bool open, ExhibitHost& host) {
  return move(host, [open](motion::Mechanism& head) { open ? head.open_pliers() : head.close_pliers(); });
}

void Jogger::describe(JsonObject& state) const {
  std::optional<std::vector<int>> steps;
  if (const auto at = head_ ? head_->jog_position() : std::nullopt) steps = {at->x, at->y};
  state.set("head_pegs", steps);
}

}  // namespace ttt::exhibition
