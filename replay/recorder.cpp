#include "replay/recorder.hpp"

#include "base/text.hpp"
#include "controller/result_json.hpp"
#include "hal/record/recording.hpp"
#include "replay/photograph.hpp"
#include "replay/sightings.hpp"
#include "vision/camera/photo.hpp"

namespace ttt::replay {
namespace {

using hal::record::CallRecorder;
using hal::record::LogWriter;

/// Records the answer, so that a replay need never run the strategy.
class RecordingStrategy : public game::Strategy {
 public:
  RecordingStrategy(game::Strategy& strategy, CallRecorder& recorder) : strategy_(strategy), recorder_(recorder) {}

  [[nodiscard]] std::string name() const override { return strategy_.name(); }
  void witness(const game::Board& board, std::optional<game::Cell> move) override { strategy_.witness(board, move); }

  [[nodiscard]] game::Choice choose(const game::Board& board, Random& random) override {
    game::Choice choice{};
    recorder_.call("choose", JsonObject().set("board", board.text()), [&] {
      choice = strategy_.choose(board, random);
      return JsonObject().set("move", choice.cell.number).set("rule", choice.rule);
    });
    return choice;
  }

 private:
  game::Strategy& strategy_;
  CallRecorder& recorder_;
};

std::string picture_extension(const std::string& name) {
  for (const char* known : {".png", ".webp", ".bmp", ".tif", ".tiff", ".ppm", ".pgm"}) {
    if (lower(name).ends_with(known)) return known;
  }
  return ".jpg";
}

JsonObject photograph_fields(const vision::BoardReading& reading, const Photograph* photograph, LogWriter& log) {
  JsonObject fields = JsonObject().set("board", reading.text());
  if (photograph == nullptr) return fields;
  fields.set("file", log.attach(photograph->bytes, picture_extension(photograph->name)))
      .set("calibration", log.attach(photograph->calibration.text(), ".json"));
  if (!photograph->corners) return fields;
  std::vector<double> numbers;
  for (const vision::Point corner : photograph->corners->points) numbers.insert(numbers.end(), {corner.x, corner.y});
  return fields.set("corners", numbers);
}

JsonObject start_fields(const controller::Hardware& hardware, const controller::TurnRequest& request,
                        const Photograph* photograph, LogWriter& log) {
  JsonObject start = hal::record::start_record("plotter");
  start.set("simulated", request.config.simulated()).set("seed", request.seed).set("strategy", request.strategy.name());
  const motion::MechanismConfig& mechanism = request.config.mechanisms.chosen();
  start.set("planner", JsonObject().set("mechanism", mechanism.name()).set("revision", mechanism.planner_revision()));
  if (request.photographed) start.set("photograph", photograph_fields(*request.photographed, photograph, log));
  if (request.expected) start.set("expected", request.expected->text());
  if (hardware.calibration != nullptr) start.set("calibration", log.attach(hardware.calibration->text(), ".json"));
  return start.set("config", controller::config_text(request.config, false));
}

/// Keeps the frame as a PNG, which loses nothing, so that a replay sees the very same pixels.
std::string keep_frame(const hal::Image& frame, LogWriter& log) {
  try {
    return log.attach(vision::encode_image(frame, ".png"), ".png");
  } catch (const Error& error) {
    log.give_up(error.what());
    return "";
  }
}

}  // namespace

controller::TurnResult play_recorded(const controller::Hardware& hardware, const controller::TurnRequest& request,
                                     const hal::record::LogLocation& place, const Photograph* photograph) {
  LogWriter log(place);
  log.write(start_fields(hardware, request, photograph, log));
  CallRecorder recorder(log, hardware.clock);

  hal::record::RecordingDevice device(hardware.device, recorder);
  hal::record::RecordingClock clock(hardware.clock, recorder);
  std::optional<hal::record::RecordingCamera> camera;
  if (hardware.camera != nullptr) {
    camera.emplace(*hardware.camera, recorder, [&](const hal::Image& frame) { return keep_frame(frame, log); });
  }
  RecordingStrategy strategy(request.strategy, recorder);
  const auto on_phase = [&](controller::Phase phase, const controller::TurnResult& so_far) {
    recorder.write(recorder.record("phase").set("name", name(phase)));
    if (request.on_phase) request.on_phase(phase, so_far);
  };

  const auto on_sightings = [&](const std::vector<motion::Sighting>& sightings, int times_lost) {
    recorder.write(seen_record(recorder.record("seen"), sightings, times_lost));
    if (request.on_sightings) request.on_sightings(sightings, times_lost);
  };

  const controller::TurnRequest recorded{request.config, strategy,         request.seed, request.photographed,
                                         on_phase,       request.expected, on_sightings};
  controller::TurnResult result =
      controller::play_turn({device, clock, camera ? &*camera : nullptr, hardware.calibration}, recorded);
  recorder.write(recorder.record("end").set("result", result_json(result, controller::ResultForm::kLog)));
  return result;
}

}  // namespace ttt::replay
