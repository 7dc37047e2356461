#include "vision/light/classify.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "vision/error_codes.hpp"

namespace ttt::vision {
namespace {

using game::Piece;

constexpr std::array kPieces{Piece::kRobot, Piece::kVisitor, Piece::kEmpty};
/// Two references are told apart only if their gap is at least this share of the spread of all three.
constexpr double kLeastShareOfSpread = 0.12;
/// Beyond the outermost reference there is no other to mistake a value for, so the margin is wider there.
constexpr double kOuterReach = 1.5;
/// A value's distance and its slack together may cover this much more of a gap than the margin.
constexpr double kSlackShare = 0.25;

/// Returns the distance from a reference to the next one on the side of `direction`, if there is one.
std::optional<double> gap_towards(const References& references, Piece piece, double direction) {
  std::optional<double> least;
  for (const Piece other : kPieces) {
    const double apart = std::copysign(1.0, direction) * (references.of(other) - references.of(piece));
    if (other != piece && apart >= 0) least = std::min(apart, least.value_or(apart));
  }
  return least;
}

double room_towards(const References& references, Piece piece, double direction, const LightRules& rules) {
  if (piece == Piece::kEmpty && rules.wary_of_edges) return references.gap(piece);
  return gap_towards(references, piece, direction).value_or(kOuterReach * references.gap(piece));
}

const char* reference_name(Piece piece) {
  if (piece == Piece::kEmpty) return "the empty reference";
  return piece == Piece::kRobot ? "the robot's reference" : "the visitor's reference";
}

}  // namespace

double References::of(Piece piece) const {
  if (piece == Piece::kEmpty) return empty;
  return piece == Piece::kRobot ? robot : visitor;
}

double References::gap(Piece piece) const {
  if (piece == Piece::kEmpty) return std::min(std::abs(empty - robot), std::abs(empty - visitor));
  return std::min(std::abs(robot - visitor), std::abs(of(piece) - empty));
}

double References::smallest_gap() const { return std::min(gap(Piece::kRobot), gap(Piece::kVisitor)); }

double References::brightest() const { return std::max({robot, visitor, empty}); }

double needed_gap(const References& references, const LightRules& rules) {
  const auto [low, high] = std::minmax({references.robot, references.visitor, references.empty});
  return std::max({rules.least_contrast, rules.least_gap, kLeastShareOfSpread * (high - low)});
}

bool has_contrast(const References& references, const LightRules& rules) {
  return references.smallest_gap() > 0 && references.smallest_gap() >= needed_gap(references, rules);
}

void require_contrast(const References& references, const LightRules& rules) {
  if (has_contrast(references, rules)) return;
  const double smallest = references.smallest_gap();

  const Piece one = references.gap(Piece::kRobot) == smallest ? Piece::kRobot : Piece::kVisitor;
  const Piece other = std::abs(references.of(one) - references.empty) == smallest ? Piece::kEmpty : Piece::kVisitor;
  throw refusal(codes::kReferencesAlike,
                fmt::format("The sensor cannot tell {} ({:g}) from {} ({:g}).", reference_name(one), references.of(one),
                            reference_name(other), references.of(other)),
                "Check that the reference pieces are in their places and that the sensor is clean, or use pieces that "
                "differ more in brightness.");
}

Band band(const References& references, Piece piece, const LightRules& rules) {
  return {references.of(piece) - rules.margin * room_towards(references, piece, -1, rules),
          references.of(piece) + rules.margin * room_towards(references, piece, 1, rules)};
}

CellReading classify(const References& references, LightValue reading, const LightRules& rules) {
  const Piece nearest =
      std::ranges::min(kPieces, {}, [&](Piece piece) { return std::abs(reading.value - references.of(piece)); });
  const double offset = reading.value - references.of(nearest);
  const double share = std::abs(offset) / room_towards(references, nearest, offset, rules);
  const bool clear =
      share <= rules.margin && share + reading.slack / references.gap(nearest) <= rules.margin + kSlackShare;
  if (!clear) return {};
  return {nearest, std::max(1 - 2 * share, 0.0)};
}

BoardReading classify(const LightScan& scan, const LightRules& rules) {
  require_contrast(scan.references, rules);
  BoardReading reading;
  std::ranges::transform(scan.cells, reading.cells.begin(),
                         [&](LightValue cell) { return classify(scan.references, cell, rules); });
  return reading;
}

}  // namespace ttt::vision
