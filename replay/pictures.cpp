#include "replay/pictures.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "controller/camera_scanner.hpp"
#include "replay/photograph.hpp"
#include "replay/read_result.hpp"
#include "vision/camera/photo.hpp"
#include "vision/error_codes.hpp"

namespace ttt::replay {
namespace {

class StillCamera : public hal::Camera {
 public:
  explicit StillCamera(hal::Image frame) : frame_(std::move(frame)) {}
  [[nodiscard]] hal::Image grab() override { return frame_; }

 private:
  hal::Image frame_;
};

hal::Image shrunk(const hal::Image& image, int longest_side) {
  const auto step = static_cast<std::size_t>((std::max(image.width, image.height) + longest_side - 1) / longest_side);
  const auto width = static_cast<std::size_t>(image.width);
  const auto height = static_cast<std::size_t>(image.height);
  hal::Image small{static_cast<int>((width + step - 1) / step), static_cast<int>((height + step - 1) / step)};
  for (std::size_t y = 0; y < height; y += step) {
    for (std::size_t x = 0; x < width; x += step) {
      const auto pixel = std::span(image.pixels).subspan(3 * (y * width + x), 3);
      small.pixels.insert(small.pixels.end(), pixel.begin(), pixel.end());
    }
  }
  return small;
}

}  // namespace

std::optional<std::string> board_picture(const RecordedTurn& turn) {
  if (const JsonValue file = turn.entry.start()["photograph"]["file"]) return file.text();
  const ErrorCode& code = turn.result.code;
  if (!turn.result.reading && code != codes::kBoardNotFound && code != codes::kBadReferences &&
      code != codes::kCameraTurned)
    return std::nullopt;
  const auto after =
      std::ranges::find_if(turn.phases, [](const PhaseStart& start) { return start.phase > controller::Phase::kScan; });
  std::optional<std::string> last;
  for (const hal::record::Call& call : turn.calls) {
    if (after != turn.phases.end() && call.line > after->line) break;
    if (call.name == "grab" && !call.error) last = call.gave["file"].text();
  }
  return last;
}

hal::Image load_picture(const RecordedTurn& turn, const std::string& name) {
  return vision::decode_image(hal::record::read_beside(turn.entry.file, name), quote(name));
}

std::string small_jpeg(const RecordedTurn& turn, const std::string& name, int longest_side) {
  constexpr int kJpegQuality = 70;
  return vision::encode_image(shrunk(load_picture(turn, name), longest_side), ".jpg", kJpegQuality);
}

vision::BoardReading PictureReader::read_frame(const RecordedTurn& turn, const controller::Config& config) {
  // The camera's own scanner reads the frame, so that it is read exactly as in a turn. It does not move to look.
  hal::record::Playback playback(turn.entry);
  hal::record::PlaybackDevice device(playback);
  hal::RealClock clock;
  StillCamera camera(load_picture(turn, board_picture(turn).value()));
  const motion::MechanismConfig& built = config.mechanisms.chosen();
  const std::unique_ptr<motion::Mechanism> mechanism = built.make(device, clock, motion::Procedure::kQuick);
  controller::CameraConfig one_look = config.camera;
  one_look.stale_frames = one_look.frozen_frames = one_look.patience_ms = 0;
  controller::CameraScanner scanner({device, clock, &camera, &calibration(turn, turn.entry.start()["calibration"])},
                                    *mechanism, built.geometry(), one_look);
  scanner.calibrate();
  return scanner.scan();
}

const vision::Calibration& PictureReader::calibration(const RecordedTurn& turn, const JsonValue& name) {
  if (replacement_ != nullptr) return *replacement_;
  // The two are joined by a character that no path has, so a name cannot pass for one in another folder.
  const std::string path = path_beside(turn.entry.file, "") + '\0' + name.text();
  if (path != calibration_path_) {
    calibration_ =
        vision::Calibration::parse(hal::record::read_beside(turn.entry.file, name.text()), quote(name.text()));
    calibration_path_ = path;
  }
  return *calibration_;
}

vision::BoardReading PictureReader::read_photograph(const RecordedTurn& turn) {
  const JsonValue fields = turn.entry.start()["photograph"];
  if (!fields["file"]) return read_cells(fields["board"]);
  const std::string name = fields["file"].text();
  Photograph photograph{quote(name), hal::record::read_beside(turn.entry.file, name),
                        calibration(turn, fields["calibration"])};
  if (fields["corners"]) {
    const std::vector<JsonValue> numbers = fields["corners"].items(8, 8);
    vision::Corners& corners = photograph.corners.emplace();
    for (std::size_t at = 0; at < 4; ++at)
      corners.points[at] = {numbers[2 * at].number(), numbers[2 * at + 1].number()};
    if (!corners.usable()) throw fields["corners"].wrong("the corners of a board");
  }
  return photograph.read(turn.config);
}

}  // namespace ttt::replay
