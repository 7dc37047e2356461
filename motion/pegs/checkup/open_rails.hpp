#pragma once

#include <array>
#include <optional>

#include "motion/pegs/checkup/axis_survey.hpp"

/// A carriage without end stops cannot feel its way from end to end, so its builder or its config must say where it is.
namespace ttt::motion::pegs {

/// Each axis that has no end stops has an entry.
using RoughAxes = std::array<std::optional<RoughAxis>, hal::kAxisCount>;

/// Has the builder push the carriages to the middle, nudges them, and asks which way they went and what the rails are
/// like. It returns nothing, and has moved nothing, if nobody pushes them. It throws a fault if a later question is
/// left open.
[[nodiscard]] std::optional<RoughAxes> ask_about_open_rails(const Inspection& inspection, const Machine& machine,
                                                            const std::optional<std::vector<double>>& spans_mm);

/// Believes the config, and that the head is at its neutral place.
[[nodiscard]] RoughAxes trust_open_rails(const Inspection& inspection, const Machine& machine);

}  // namespace ttt::motion::pegs
