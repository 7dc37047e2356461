#include "exhibition/plotter/camera_setup.hpp"

#include <unistd.h>

#include "base/files.hpp"
#include "base/log.hpp"
#include "exhibition/error_codes.hpp"
#include "rig/error_codes.hpp"
#include "vision/camera/photo.hpp"
#include "vision/camera/webcam.hpp"

namespace ttt::exhibition {
namespace {

constexpr std::size_t kLargestCalibration = 64 * kMebibyte;

bool exists(const std::string& file) { return ::access(file.c_str(), F_OK) == 0; }

}  // namespace

CameraSetup::CameraSetup(controller::Config config, const std::string& usual_file) : config_(std::move(config)) {
  controller::CameraConfig& camera = config_.camera;
  if (config_.sensor != "camera" || (config_.simulated() && camera.source.empty())) return;
  if (camera.calibration.empty()) camera.calibration = usual_file;
  if (exists(camera.calibration)) return;
  log::warn("The camera has no calibration yet. Make one in the page's Operator view.");
  uncalibrated_ = vision::make_webcam(camera.source.empty() ? "0" : camera.source);
}

controller::Config CameraSetup::rig_config() const {
  controller::Config config = config_;
  if (uncalibrated_) config.sensor = "light";
  return config;
}

controller::Hardware CameraSetup::hardware(rig::Rig& rig) const {
  controller::Hardware hardware = rig.hardware();
  if (!uncalibrated_) return hardware;
  if (hardware.calibration == nullptr) {
    throw refusal(codes::kNoCalibration, "The camera has no calibration yet.", "Make one in the page's Operator view.");
  }
  hardware.camera = uncalibrated_.get();
  return hardware;
}

hal::Image CameraSetup::fresh_frame(rig::Rig& rig) {
  hal::Camera* const camera = uncalibrated_ ? uncalibrated_.get() : rig.hardware().camera;
  if (camera == nullptr) {
    throw refusal(codes::kNoCamera, "This robot reads the board with its light sensor.",
                  "Start it with --sensor camera.");
  }
  for (int frame = 0; frame < config_.camera.stale_frames; ++frame) camera->skip();
  return camera->grab();
}

void CameraSetup::snap(rig::Rig& rig) {
  std::string encoded = vision::encode_image(fresh_frame(rig), ".jpg");
  const std::lock_guard lock(mutex_);
  picture_ = std::move(encoded);
}

std::string CameraSetup::picture() const {
  const std::lock_guard lock(mutex_);
  return picture_;
}

void CameraSetup::calibrate(rig::Rig& rig, const JsonValue& fields) {
  const vision::Corners corners = vision::parse_corners(fields.text("corners"));
  const game::Board board = game::Board::parse(fields.text("board"));
  const std::array photos{vision::KnownPhoto{fresh_frame(rig), board, corners, "the camera's picture"}};
  const vision::Calibration learnt = vision::Calibration::learn(photos);
  if (const std::string& file = config_.camera.calibration; !file.empty()) {
    if (exists(file)) replace_file(file + ".old", read_file(file, "calibration", kLargestCalibration));
    replace_file(file, learnt.text());
  }
  rig.recalibrate(learnt);
  if (!config_.camera.corners.empty()) {
    config_.camera.corners = corners.text();
    log::warn("To keep the new corners after a restart, set camera.corners in the config to " + corners.text());
  }
}

}  // namespace ttt::exhibition
