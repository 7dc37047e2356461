#pragma once

#include <optional>
#include <string>

#include "replay/recorded_turn.hpp"
#include "vision/camera/calibration.hpp"

/// These read the pictures and calibrations that lie beside a log. They throw if a file is refused or damaged.
namespace ttt::replay {

/// Returns the name of the picture that a turn's board was read from, if there is one.
[[nodiscard]] std::optional<std::string> board_picture(const RecordedTurn& turn);

[[nodiscard]] hal::Image load_picture(const RecordedTurn& turn, const std::string& name);

/// Returns a picture of the turn as a JPEG whose longer side is at most `longest_side` pixels.
[[nodiscard]] std::string small_jpeg(const RecordedTurn& turn, const std::string& name, int longest_side);

class PictureReader {
 public:
  /// Unless `replacement` is null, it is used in place of every recorded calibration.
  explicit PictureReader(const vision::Calibration* replacement) : replacement_(replacement) {}

  /// The turn must have a board_picture(). Throws the camera's refusal.
  [[nodiscard]] vision::BoardReading read_frame(const RecordedTurn& turn, const controller::Config& config);
  /// The turn must have been played with `--image`.
  [[nodiscard]] vision::BoardReading read_photograph(const RecordedTurn& turn);
  [[nodiscard]] const vision::Calibration& calibration(const RecordedTurn& turn, const JsonValue& name);

 private:
  const vision::Calibration* replacement_;
  std::string calibration_path_;
  std::optional<vision::Calibration> calibration_;
};

}  // namespace ttt::replay
