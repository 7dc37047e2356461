#include "replay/replay.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "controller/camera_eyes.hpp"
#include "controller/decision.hpp"
#include "controller/result_json.hpp"
#include "game/catalogue.hpp"
#include "replay/photograph.hpp"
#include "replay/read_result.hpp"
#include "vision/camera/photo.hpp"
#include "vision/error_codes.hpp"

namespace ttt::replay {
namespace {

using hal::record::Call;
using hal::record::Playback;

game::Choice read_choice(const JsonValue& gave) { return {{gave["move"].as<int>()}, gave["rule"].text()}; }

hal::Image load_frame(const RecordedTurn& turn, const std::string& name) {
  return vision::decode_image(hal::record::read_beside(turn.entry.file, name), quote(name));
}

class PlaybackStrategy : public game::Strategy {
 public:
  PlaybackStrategy(Playback& playback, std::string name) : playback_(playback), name_(std::move(name)) {}

  [[nodiscard]] std::string name() const override { return name_; }
  [[nodiscard]] game::Choice choose(const game::Board& board, Random& /*random*/) override {
    game::Choice choice{};
    playback_.call("choose", JsonObject().set("board", board.text()),
                   [&](const JsonValue& gave) { choice = read_choice(gave); });
    return choice;
  }

 private:
  Playback& playback_;
  std::string name_;
};

class StillCamera : public hal::Camera {
 public:
  explicit StillCamera(hal::Image frame) : frame_(std::move(frame)) {}
  [[nodiscard]] hal::Image grab() override { return frame_; }

 private:
  hal::Image frame_;
};

/// Through the camera's own eyes, so that a frame is read here exactly as in a turn. They do not move to look.
vision::BoardReading read_frame(const RecordedTurn& turn, hal::Image frame, const vision::Calibration& calibration,
                                const controller::Config& config) {
  Playback playback(turn.entry);
  hal::record::PlaybackDevice device(playback);
  hal::RealClock clock;
  StillCamera camera(std::move(frame));
  const motion::MechanismConfig& built = config.mechanisms.chosen();
  const std::unique_ptr<motion::Mechanism> mechanism = built.make(device, clock, motion::Procedure::kQuick);
  controller::CameraConfig one_look = config.camera;
  one_look.stale_frames = one_look.frozen_frames = one_look.patience_ms = 0;
  controller::CameraEyes eyes({device, clock, &camera, &calibration}, *mechanism, built.geometry(), one_look);
  eyes.calibrate();
  return eyes.scan();
}

/// The move that the strategy gave, even if the robot then failed to make it.
std::optional<int> answer_of(const Call& question) {
  return question.error ? std::nullopt : std::optional(read_choice(question.gave).cell.number);
}

/// Gives a result as a log has it, but with the recorded message, times and confidences, which are free to change.
JsonValue comparable(controller::TurnResult now, const controller::TurnResult& was) {
  now.message = was.message;
  now.phase_times = was.phase_times;
  if (now.reading && was.reading && now.reading->text() == was.reading->text()) now.reading = was.reading;
  return *JsonValue::parse(result_json(now, controller::ResultForm::kLog).text());
}

std::string move_in_words(std::optional<int> move) { return move ? fmt::format("cell {}", *move) : "none"; }

}  // namespace

std::optional<std::string> board_picture(const RecordedTurn& turn) {
  if (const JsonValue file = turn.entry.start()["photograph"]["file"]) return file.text();
  const ErrorCode& code = turn.result.code;
  if (!turn.result.reading && code != codes::kBoardNotFound && code != codes::kBadReferences) return std::nullopt;
  const auto after =
      std::ranges::find_if(turn.phases, [](const PhaseStart& start) { return start.phase > controller::Phase::kScan; });
  std::optional<std::string> last;
  for (const Call& call : turn.calls) {
    if (after != turn.phases.end() && call.line > after->line) break;
    if (call.name == "grab" && !call.error) last = call.gave["file"].text();
  }
  return last;
}

Replayer::Replayer(const Alternative& alternative)
    : alternative_(alternative), default_strategy_(game::make_strategy(controller::Config().strategy)) {}

Replayed Replayer::replay(const RecordedTurn& turn) {
  if (alternative_.any()) return read_again(turn);
  try {
    return run_controller(turn);
  } catch (const hal::record::Diverged& diverged) {
    // The recording cannot answer what the controller now asks, but its scan can still be read.
    return {read_again(turn).result, diverged.difference};
  } catch (const hal::record::Unplayable& unplayable) {
    throw Error(unplayable.error);
  }
}

Replayed Replayer::run_controller(const RecordedTurn& turn) {
  Playback playback(turn.entry);
  hal::record::PlaybackDevice device(playback);
  hal::record::PlaybackCamera camera(playback, [&](const std::string& name) { return load_frame(turn, name); });
  PlaybackStrategy strategy(playback, turn.strategy);

  const JsonValue& start = turn.entry.start();
  controller::Hardware hardware{device, playback};
  controller::TurnRequest request{turn.config, strategy, turn.seed};
  request.expected = turn.expected;
  if (start["photograph"]) {
    request.photographed = read_photograph(turn);
  } else if (start["calibration"]) {
    hardware.camera = &camera;
    hardware.calibration = &calibration(turn, start["calibration"]);
  }

  Replayed replayed{controller::play_turn(hardware, request)};
  playback.finish();
  if (const auto found = turn.entry.end()["result"].difference(comparable(replayed.result, turn.result))) {
    replayed.difference = {turn.entry.records.back().line, "in the result, " + *found};
  }
  return replayed;
}

const vision::Calibration& Replayer::calibration(const RecordedTurn& turn, const JsonValue& name) {
  if (alternative_.calibration != nullptr) return *alternative_.calibration;
  // With a character that no path has, so that a name cannot pass for one that was checked in another folder.
  const std::string path = path_beside(turn.entry.file, "") + '\0' + name.text();
  if (path != calibration_path_) {
    calibration_ =
        vision::Calibration::parse(hal::record::read_beside(turn.entry.file, name.text()), quote(name.text()));
    calibration_path_ = path;
  }
  return *calibration_;
}

vision::BoardReading Replayer::read_photograph(const RecordedTurn& turn) {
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
  return photograph.read();
}

std::optional<vision::BoardReading> Replayer::reading_of(const RecordedTurn& turn) {
  const controller::Config& config = alternative_.config != nullptr ? *alternative_.config : turn.config;
  if (turn.result.scan) return vision::classify(*turn.result.scan, config.light);
  const std::optional<std::string> picture = board_picture(turn);
  // Another strategy alone needs no picture, so it still works on a log that was copied without them.
  const bool only_strategy =
      alternative_.any() && alternative_.config == nullptr && alternative_.calibration == nullptr;
  if (!picture || only_strategy) return turn.result.reading;
  const JsonValue& start = turn.entry.start();
  if (start["photograph"]) return turn.result.reading ? std::optional(read_photograph(turn)) : std::nullopt;
  return read_frame(turn, load_frame(turn, *picture), calibration(turn, start["calibration"]), config);
}

Replayed Replayer::read_again(const RecordedTurn& turn) {
  const controller::TurnResult& was = turn.result;
  game::Strategy& strategy = alternative_.strategy != nullptr ? *alternative_.strategy : *default_strategy_;
  controller::TurnResult now{.reading = vision::BoardReading()};
  try {
    const std::optional<vision::BoardReading> reading = reading_of(turn);
    if (!reading) return {was};
    now = controller::decide(*reading, strategy, turn.seed);
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::kRefused) throw;
    now.fail(error);
  }
  now.scan = was.scan;

  // A turn that broke off in a doubtful scan has no board, and has not changed while the scan stays doubtful.
  const bool same_board = was.reading ? was.reading->text() == now.reading->text() : !now.reading->board();
  if (!same_board) {
    const std::string board = was.reading ? was.reading->text() : "not read";
    return {now, {{turn.entry.line, fmt::format("the board was {} and is now {}", board, now.reading->text())}}};
  }
  const auto question = std::ranges::find(turn.calls, "choose", &Call::name);
  if (question == turn.calls.end() || alternative_.strategy == nullptr) return {was};
  const std::optional<int> answer = now.move ? std::optional(now.move->number) : std::nullopt;
  if (answer == answer_of(*question)) return {was.move || !answer ? now : was};
  return {now,
          {{question->line,
            fmt::format("the move was {} and is now {}", move_in_words(answer_of(*question)), move_in_words(answer))}}};
}

}  // namespace ttt::replay
