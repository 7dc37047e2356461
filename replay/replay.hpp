#pragma once

#include <memory>
#include <optional>
#include <string>

#include "game/strategy.hpp"
#include "replay/recorded_turn.hpp"
#include "vision/camera/calibration.hpp"

namespace ttt::replay {

/// What the user puts in place of what was recorded. Each may be null.
struct Alternative {
  game::Strategy* strategy = nullptr;
  const controller::Config* config = nullptr;
  const vision::Calibration* calibration = nullptr;

  [[nodiscard]] bool any() const { return strategy != nullptr || config != nullptr || calibration != nullptr; }
};

struct Replayed {
  controller::TurnResult result;
  std::optional<hal::record::Difference> difference;
};

/// The name of the picture that a turn's board was read from, if there is one.
[[nodiscard]] std::optional<std::string> board_picture(const RecordedTurn& turn);

/// Plays recorded turns again. All that it opens on a log's word is the pictures and calibrations beside it.
class Replayer {
 public:
  explicit Replayer(const Alternative& alternative);

  /// With no alternative, runs the controller against the recording. With one, reads the recorded scan again and
  /// decides anew, which needs nothing of the recorded route. Throws if a file that it needs is refused or damaged.
  [[nodiscard]] Replayed replay(const RecordedTurn& turn);

 private:
  [[nodiscard]] Replayed run_controller(const RecordedTurn& turn);
  [[nodiscard]] Replayed read_again(const RecordedTurn& turn);
  /// Nothing if the turn ended before there was anything to read. Throws the reader's refusal.
  [[nodiscard]] std::optional<vision::BoardReading> reading_of(const RecordedTurn& turn);
  [[nodiscard]] vision::BoardReading read_photograph(const RecordedTurn& turn);
  [[nodiscard]] const vision::Calibration& calibration(const RecordedTurn& turn, const JsonValue& name);

  Alternative alternative_;
  /// For a board that the recorded strategy never saw.
  std::unique_ptr<game::Strategy> default_strategy_;
  std::string calibration_path_;
  std::optional<vision::Calibration> calibration_;
};

}  // namespace ttt::replay
