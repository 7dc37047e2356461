#include "vision/light/platform.hpp"

#include <algorithm>
#include <cmath>

namespace ttt::vision {
namespace {

using game::Piece;

/// A piece reads within this share of what was measured for it, however it lies on the platform.
constexpr double kMostOffMeasured = 0.25;

double bare_platform(const References& references, const LightRules& rules) {
  return references.empty * (rules.bare_platform_gain > 0 ? rules.bare_platform_gain : 1);
}

bool fits_measured_gain(const References& references, LightValue reading, const LightRules& rules) {
  const double piece = rules.platform_gain * references.robot;
  const double off = std::abs(reading.value - piece);
  const auto is_ruled_out = [&](double rival) {
    const double apart = std::abs(rival - piece);
    return apart < rules.least_contrast || (off < std::abs(reading.value - rival) && reading.slack < apart);
  };
  // Noise alone can take a piece this far off. If there is none after all, the look at the drop shows that.
  const bool within_noise = off < rules.least_contrast && reading.slack < rules.least_contrast;
  return off <= kMostOffMeasured * std::abs(piece) &&
         (within_noise || is_ruled_out(bare_platform(references, rules))) &&
         is_ruled_out(rules.platform_gain * references.visitor);
}

bool fits_any_gain(const References& references, LightValue reading, const LightRules& rules) {
  const double above = reading.value - references.robot;
  const bool like_reference = classify(references, reading, rules).piece == Piece::kRobot;
  const bool raised = above > reading.slack && above < std::abs(references.robot);
  const bool like_bare =
      std::abs(reading.value - bare_platform(references, rules)) <= rules.least_contrast / 2 + reading.slack / 2;
  const bool like_visitor =
      references.visitor > references.robot && reading.value > references.visitor + rules.least_contrast;
  return like_reference || (raised && !like_bare && !like_visitor);
}

}  // namespace

bool is_raised_robot_piece(const References& references, LightValue reading, const LightRules& rules) {
  return rules.platform_gain > 0 ? fits_measured_gain(references, reading, rules)
                                 : fits_any_gain(references, reading, rules);
}

bool can_judge_platform(const References& references, const LightRules& rules) {
  if (rules.platform_gain == 0) return references.robot == references.brightest();
  return std::abs(rules.platform_gain * references.robot - bare_platform(references, rules)) >= rules.least_contrast;
}

bool outshines_table(const References& references, double value, const LightRules& rules) {
  return value - references.brightest() >= rules.least_contrast;
}

}  // namespace ttt::vision
