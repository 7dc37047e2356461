#include "motion/pegs/rolling/peg_watch.hpp"

#include <fmt/core.h>

#include <cmath>

namespace ttt::motion::pegs {
namespace {

// True peg times lie between 0.8 and 1.3 of the pace. A false peg leaves one of at most 0.6, and a missed peg one of
// 1.8. The lower limit also bounds how far an axis that has slid off its peg can be pushed along the gap unnoticed.
constexpr double kShortest = 0.69;
constexpr double kLongest = 1.52;
/// A braked carriage slides off its peg by at most this share of the way to the next one.
constexpr double kFurthestSlide = 0.24;
/// A motor that starts from the end stop is still turning the other way, and so loses this many times its spin-up.
constexpr double kStartsFromEndStop = 1.5;
/// Two measurements of a pace agree if they are this close.
constexpr double kAgreement = 0.15;

}  // namespace

bool PegWatch::learn(const hal::PegTimes& times) {
  if (times.longest_ms > kLongest * times.shortest_ms) return false;
  const double measured = (times.shortest_ms + times.longest_ms) / 2.0;
  const double ratio = measured / axis_.peg_time_ms();
  // A pace far from the configured one is believed only when it is measured twice, which a passing miscount is not.
  const bool repeated = surprising_ms_ && std::abs(measured / *surprising_ms_ - 1) < kAgreement;
  if ((ratio < kShortest || ratio > kLongest) && !repeated) {
    surprising_ms_ = measured;
    return false;
  }
  learned_ms_ = measured;
  return true;
}

std::optional<std::string> PegWatch::doubt(const hal::PegTimes& times, bool homed) {
  if (times.longest_ms > 0) {
    const bool regular = learned_ms_
                             ? times.shortest_ms >= kShortest * pace_ms() && times.longest_ms <= kLongest * pace_ms()
                             : learn(times);
    if (!regular) {
      return fmt::format("met pegs {} to {} ms apart, where {:.0f} ms is usual", times.shortest_ms, times.longest_ms,
                         pace_ms());
    }
  }
  // After the end stop, the limit lies halfway between reaching the first peg and reaching the second. Otherwise it
  // allows for the furthest slide off a peg, since a carriage that was further off has been pushed.
  const double run_up_mm = axis_.first_peg_mm - axis_.peg_width_mm / 2;
  const double run_up_ms = axis_.peg_time_ms() * run_up_mm / axis_.peg_pitch_mm;
  const double allowed_ms = spin_up_ms_ + pace_ms() * (homed ? run_up_mm / axis_.peg_pitch_mm + 0.5 : kFurthestSlide);
  if (times.regain_ms <= allowed_ms) {
    sluggish_ = sluggish_ || times.longest_ms > kSluggish * axis_.peg_time_ms() ||
                (homed && times.regain_ms > kSluggish * run_up_ms + kStartsFromEndStop * spin_up_ms_);
    return std::nullopt;
  }
  return fmt::format("took {} ms to reach its first peg, where {:.0f} ms is plenty", times.regain_ms, allowed_ms);
}

}  // namespace ttt::motion::pegs
