#include "exhibition/plotter/calibration_trial.hpp"

#include "base/base64.hpp"
#include "controller/camera_scanner.hpp"
#include "vision/camera/photo.hpp"

namespace ttt::exhibition {
namespace {

/// The simulator has no hands, so this lays the pattern out on its table, and afterwards puts every piece back.
class BorrowedTable {
 public:
  BorrowedTable(sim::Pieces& pieces, const game::Board& pattern) : pieces_(pieces), before_(pieces) {
    pieces.lay_out(pattern);
    pieces.supply();
  }
  BorrowedTable(const BorrowedTable&) = delete;
  BorrowedTable& operator=(const BorrowedTable&) = delete;
  ~BorrowedTable() { pieces_ = before_; }

 private:
  sim::Pieces& pieces_;
  sim::Pieces before_;
};

vision::TableSight look_as_in_a_turn(rig::Rig& rig, hal::Camera& camera, const controller::Config& config,
                                     const vision::Setup& setup) {
  controller::CameraConfig settings = config.camera;
  if (!settings.corners.empty()) settings.corners = setup.corners.front().text();
  const controller::Hardware bare = rig.hardware();
  const motion::MechanismConfig& built = config.mechanisms.chosen();
  const std::unique_ptr<motion::Mechanism> mechanism = built.make(bare.device, bare.clock, motion::Procedure::kQuick);
  controller::CameraScanner scanner({bare.device, bare.clock, &camera, &setup.calibration}, *mechanism,
                                    built.geometry(), settings);
  scanner.calibrate();
  return scanner.sight();
}

}  // namespace

JsonObject CalibrationTrial::json() const {
  std::vector<JsonObject> places;
  places.reserve(findings.size());
  for (const auto& [name, outline, holds] : findings) {
    places.push_back(JsonObject().set("name", name).set("outline", outline.text()).set("holds", std::string(1, holds)));
  }
  JsonObject fields;
  setup.describe(fields);
  fields.set("corners_in_config", corners_in_config).set("places", places);
  return fields.set("picture", to_base64(vision::encode_image(picture, ".jpg")));
}

hal::Image fresh_frame(hal::Camera& camera, const controller::CameraConfig& config) {
  for (int frame = 0; frame < config.stale_frames; ++frame) camera.skip();
  return camera.grab();
}

CalibrationTrial try_calibration(rig::Rig& rig, hal::Camera& camera, const controller::Config& config,
                                 const JsonValue& fields) {
  const game::Board board = game::Board::parse(fields.has("board") ? fields.text("board") : vision::kSetupPattern);
  const auto corners =
      fields.has("corners") ? std::optional(vision::parse_corners(fields.text("corners"))) : std::nullopt;
  std::optional<BorrowedTable> table;
  if (fields.has("lay_out") && fields.flag("lay_out") && rig.virtual_camera() != nullptr)
    table.emplace(rig.simulated()->plant().pieces(), board);

  const vision::Fixtures fixtures = controller::fixtures_of(config.mechanisms.chosen().geometry());
  const vision::SetupPhoto photo{fresh_frame(camera, config.camera), board, corners, "the camera's picture"};
  const vision::Setup setup = vision::set_up_camera({&photo, 1}, fixtures);
  const vision::TableSight sight = look_as_in_a_turn(rig, camera, config, setup);
  vision::require_playable(sight, setup.board);
  return {setup, photo.image, vision::findings_of(sight, fixtures), !config.camera.corners.empty()};
}

}  // namespace ttt::exhibition
