#pragma once

#include <string_view>

#include "motion/head/machine.hpp"

/// These are the steps of Machine::learn_places(), for a mechanism that has more to do between them.
namespace ttt::motion::head {

/// A place that ruler and head together put this near a peg, or near its configured place, may well be there.
constexpr double kSamePlaceMm = 3.2;

/// Takes the grip to where each place is believed to be, asks the builder for the rest of the way, and keeps the
/// result in `layout_mm`. If nothing is answered, it records that and returns false.
[[nodiscard]] bool ask_for_places(const Inspection& inspection, Machine& machine);
/// Moves the bare patch if the sensor cannot see bare baseplate there.
void choose_bare_patch(Machine& machine);
/// Returns how far the place that has moved most has moved.
[[nodiscard]] double furthest_moved_mm(const MeasuredLayout& one, const MeasuredLayout& other);
/// Records the finding about the places, which ends with the sentence `sequel`.
void report_places(Checkup& checkup, double moved_mm, std::string_view sequel);

}  // namespace ttt::motion::head
