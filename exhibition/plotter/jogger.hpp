#pragma once

#include <functional>
#include <memory>

#include "exhibition/exhibit.hpp"
#include "exhibition/plotter/last_fault.hpp"
#include "motion/mechanism_config.hpp"

namespace ttt::exhibition {

/// Moves the head and works the pliers as the operator asks. A fault is noted in `last_fault`, and is not thrown.
class Jogger {
 public:
  Jogger(hal::Device& device, hal::Clock& clock, const motion::MechanismConfig& config, LastFault& last_fault)
      : device_(device), clock_(clock), config_(config), last_fault_(last_fault) {}

  void home(ExhibitHost& host);
  /// Moves by the fields `x` and `y`. Throws the refusal `end_of_rail`.
  void jog(const JsonValue& fields, ExhibitHost& host);
  void set_pliers(bool open, ExhibitHost& host);
  /// Call this when something else is about to move the head. The next jog then homes first.
  void forget_position() { head_.reset(); }

  void describe(JsonObject& state) const;

 private:
  [[nodiscard]] std::unique_ptr<motion::Mechanism> make_mechanism() const;
  void move(ExhibitHost& host, const std::function<void(motion::Mechanism&)>& motion);

  hal::Device& device_;
  hal::Clock& clock_;
  const motion::MechanismConfig& config_;
  LastFault& last_fault_;
  /// The mechanism is kept from one jog to the next, since it knows where the head is.
  std::unique_ptr<motion::Mechanism> head_;
};

}  // namespace ttt::exhibition
