#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "motion/head/machine.hpp"

/// These are the steps of Machine::learn_places(), for a mechanism that has more to do between them.
namespace ttt::motion::head {

/// A place that ruler and head together put this near a peg, or near its configured place, may well be there.
constexpr double kSamePlaceMm = 3.2;

/// The builder measured `way` to a place while the grip point was believed to be at `grip`.
struct TaughtWay {
  Place place;
  Point grip;
  Point way;
};

/// Takes the grip to where each place is believed to be, asks the builder for the rest of the way, and keeps the
/// result in `layout_mm`. It returns the answers, with those about `more_cells`, which it does not use itself. If
/// nothing is answered, it records that and returns nothing.
[[nodiscard]] std::optional<std::vector<TaughtWay>> ask_for_places(const Inspection& inspection, Machine& machine,
                                                                   std::span<const game::Cell> more_cells = {});
/// Moves the bare patch if the sensor cannot see bare baseplate there.
void choose_bare_patch(Machine& machine);
/// Returns how far the place that has moved most has moved.
[[nodiscard]] double furthest_moved_mm(const MeasuredLayout& one, const MeasuredLayout& other);
/// Records the finding about the places, which ends with the sentence `sequel`.
void report_places(Checkup& checkup, double moved_mm, std::string_view sequel);

}  // namespace ttt::motion::head
