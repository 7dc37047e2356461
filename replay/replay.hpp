#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "game/strategy.hpp"
#include "replay/pictures.hpp"
#include "replay/recorded_turn.hpp"

namespace ttt::replay {

/// The user puts these in place of what was recorded. Each may be null.
struct Alternative {
  game::Strategy* strategy = nullptr;
  const controller::Config* config = nullptr;
  const vision::Calibration* calibration = nullptr;

  [[nodiscard]] bool any() const { return strategy != nullptr || config != nullptr || calibration != nullptr; }
};

struct Replayed {
  controller::TurnResult result;
  /// This is a finding: another board, move or status, or other motion from the same revision of the planner.
  std::optional<hal::record::Difference> difference;
  /// This says where today's controller would first ask the device for something else, if it would.
  std::optional<hal::record::Difference> motion_difference;
  /// If the readings did not go far enough to judge all of the turn, these sentences say what is missing.
  std::string caveat;
};

/// Plays recorded turns again. All that it opens on a log's word is the pictures and calibrations beside it.
class Replayer {
 public:
  explicit Replayer(const Alternative& alternative) : alternative_(alternative), pictures_(alternative.calibration) {}

  /// A turn of today's planner must repeat call for call. A turn of another revision, a kept turn, and any turn under
  /// an alternative is judged by its readings alone. Throws if a file that it needs is refused or damaged.
  [[nodiscard]] Replayed replay(const RecordedTurn& turn);

 private:
  /// Throws hal::record::Diverged as soon as the controller makes a call that is not the recorded one.
  [[nodiscard]] controller::TurnResult run_controller(const RecordedTurn& turn);
  [[nodiscard]] Replayed compare_calls(const RecordedTurn& turn);
  [[nodiscard]] std::optional<hal::record::Difference> motion_difference(const RecordedTurn& turn);
  [[nodiscard]] Replayed judge_readings(const RecordedTurn& turn);
  [[nodiscard]] game::Strategy& built_in(const std::string& name);

  Alternative alternative_;
  PictureReader pictures_;
  std::map<std::string, std::unique_ptr<game::Strategy>> built_ins_;
};

}  // namespace ttt::replay
