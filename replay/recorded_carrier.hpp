#pragma once

#include <span>
#include <vector>

#include "replay/sightings.hpp"

namespace ttt::replay {

/// This is thrown for a place that the recorded turn never read. It is no Error, so that it cannot pass for a refusal.
struct NeverRead {
  motion::Place place;
};

/// Stands in for any mechanism, and answers for each place with what the recorded turn read there, in whatever order
/// the places are asked for. A second look that was never taken is answered with the last one.
class RecordedCarrier final : public motion::SensorCarrier {
 public:
  /// The passes must outlive the carrier. It begins with the question of the board.
  explicit RecordedCarrier(std::span<const Pass> passes, bool reads_in_passing = true)
      : passes_(passes), reads_in_passing_(reads_in_passing) {
    turn_to(Question::kBoard);
  }

  /// From now on, only the readings that were taken for this question are given.
  void turn_to(Question question);
  /// Tells whether any reading had to be given twice.
  [[nodiscard]] bool repeated_a_reading() const { return repeated_; }
  /// Returns about how long the turn could still have taken. It sets no limit while the log has a further pass.
  [[nodiscard]] hal::Milliseconds time_left() const;

  void home(motion::Place /*place*/) override {}
  [[nodiscard]] std::vector<motion::Sighting> look(const motion::Tour& tour) override;
  [[nodiscard]] std::vector<hal::LightReading> look_from_both_sides(game::Cell cell) override;
  [[nodiscard]] std::vector<hal::LightReading> drop_and_look(game::Cell cell) override;
  /// The outcome of the recorded check is counted in times_lost() as soon as a pass has read more than references.
  void check_place_and_park() override {}
  void forget_place() override {}
  [[nodiscard]] int times_lost() const override { return times_lost_; }
  [[nodiscard]] std::string_view parts_that_keep_place() const override { return "the head's drives and sensors"; }

 private:
  void enter(std::span<const Pass> ahead);
  [[nodiscard]] const PlacedReading& take(motion::Place place);
  [[nodiscard]] std::vector<hal::LightReading> take_looks(game::Cell cell, std::size_t count);
  /// Answers for a landmark that was never read with its reference.
  [[nodiscard]] const PlacedReading& stand_in_for(motion::Place landmark);

  std::span<const Pass> passes_;
  bool reads_in_passing_;
  /// These are the passes for the present question, from the present one on.
  std::span<const Pass> ahead_;
  /// This says which readings of the present pass have been given.
  std::vector<bool> given_;
  bool past_references_ = false;
  bool repeated_ = false;
  int times_lost_ = 0;
  hal::Milliseconds now_{0};
};

}  // namespace ttt::replay
