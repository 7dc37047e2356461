#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "exhibition/exhibit.hpp"
#include "motion/mechanism_config.hpp"

namespace ttt::exhibition {

/// Moves the head and works the pliers as the operator asks. A fault is returned, and is not thrown.
class Jogger {
 public:
  Jogger(hal::Device& device, hal::Clock& clock, const motion::MechanismConfig& config)
      : device_(device), clock_(clock), config_(config) {}

  [[nodiscard]] std::optional<Error> home(ExhibitHost& host);
  /// Moves by the fields `x` and `y`. Throws the refusal `end_of_rail`.
  [[nodiscard]] std::optional<Error> jog(const JsonValue& fields, ExhibitHost& host);
  [[nodiscard]] std::optional<Error> set_pliers(bool open, ExhibitHost& host);
  /// Call this when something else is about to move the head. The next jog then homes first.
  void forget_position() { head_.reset(); }

  void describe(JsonObject& state) const;

 private:
  [[nodiscard]] std::unique_ptr<motion::Mechanism> make_mechanism() const;
  [[nodiscard]] std::optional<Error> move(ExhibitHost& host, const std::function<void(motion::Mechanism&)>& motion);

  hal::Device& device_;
  hal::Clock& clock_;
  const motion::MechanismConfig& config_;
  /// The mechanism is kept from one jog to the next, since it knows where the head is.
  std::unique_ptr<motion::Mechanism> head_;
};

}  // namespace ttt::exhibition
