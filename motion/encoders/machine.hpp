#pragma once

#include "motion/counting/machine.hpp"

/// This is the X/Y plotter without pegs or switches. It homes by stalling gently, and moves by its motors' degrees.
namespace ttt::motion::encoders {

struct Machine final : counting::Machine {
  [[nodiscard]] std::string_view name() const override { return "encoders"; }
  [[nodiscard]] int planner_revision() const override { return 5; }
  [[nodiscard]] std::unique_ptr<counting::Machine> copy() const override { return std::make_unique<Machine>(*this); }
  [[nodiscard]] std::optional<Contradiction> find_contradiction() const override;
  [[nodiscard]] Point extent() const override { return {axes[hal::kX].travel_mm, axes[hal::kY].travel_mm}; }

  [[nodiscard]] bool measure(const Inspection& inspection, Verdict on_difference) override;
  void learn_places(const Inspection& inspection) override;
};

}  // namespace ttt::motion::encoders
