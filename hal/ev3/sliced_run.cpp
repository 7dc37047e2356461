#include "hal/ev3/sliced_run.hpp"

#include <algorithm>

namespace ttt::hal::ev3 {
namespace {

/// This is more than the longest run has slices.
constexpr int kSequenceNumbersPerRun = 512;
constexpr unsigned kRunNumbers = 60;

}  // namespace

SlicedRun::SlicedRun(unsigned number)
    : first_sequence_number_(static_cast<int>(1 + number % kRunNumbers) * kSequenceNumbersPerRun) {}

Command SlicedRun::next_command() {
  const int sequence_number = first_sequence_number_ + sent_++;
  return sequence_number == first_sequence_number_ ? opening(sequence_number) : slice(sequence_number - 1);
}

bool SlicedRun::take(const Reply& reply) {
  if (!reply.accepted || taken_ == kSequenceNumbersPerRun ||
      reply.integer(state::kSequenceNumber) != first_sequence_number_ + taken_)
    return false;
  ++taken_;
  const int ending = reply.integer(state::kEnding);
  if (ending < 0 || ending > state::ending(LegEnd::kInterrupted)) return false;
  const int reason = std::max(ending - 1, 0);
  if (!take_state(reply, static_cast<LegEnd>(reason / kAxisCount), static_cast<Motor>(reason % kAxisCount)))
    return false;
  over_ = ending != 0;
  return true;
}

}  // namespace ttt::hal::ev3
