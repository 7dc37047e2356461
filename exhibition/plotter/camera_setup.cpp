#include "exhibition/plotter/camera_setup.hpp"

#include <unistd.h>

#include <limits>

#include "base/error_codes.hpp"
#include "base/files.hpp"
#include "base/log.hpp"
#include "exhibition/error_codes.hpp"
#include "exhibition/plotter/calibration_trial.hpp"
#include "rig/error_codes.hpp"
#include "vision/camera/photo.hpp"
#include "vision/camera/sources.hpp"
#include "vision/camera/webcam.hpp"

namespace ttt::exhibition {
namespace {

constexpr std::size_t kLargestCalibration = 64 * kMebibyte;

bool exists(const std::string& file) { return ::access(file.c_str(), F_OK) == 0; }

}  // namespace

CameraSetup::CameraSetup(controller::Config config, const std::string& usual_file) : config_(std::move(config)) {
  controller::CameraConfig& camera = config_.camera;
  if (config_.sensor != "camera" || (config_.simulated() && camera.source.empty())) return;
  if (vision::CameraSource::parse(camera.source).kind == vision::CameraSource::Kind::kStandardInput) {
    throw bad_input(codes::kBadCall, "The server reads its keys from standard input, so the camera cannot use that.",
                    "Set camera.source to exec: and the command that sends the pictures, or to a named pipe.");
  }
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

std::optional<Error> CameraSetup::missing_calibration(rig::Rig& rig) const {
  if (!uncalibrated_ || rig.hardware().calibration != nullptr) return std::nullopt;
  return refusal(codes::kNoCalibration, "The camera has no calibration yet.", "Make one in the page's Operator view.");
}

controller::Hardware CameraSetup::hardware(rig::Rig& rig) const {
  if (const std::optional<Error> missing = missing_calibration(rig)) throw Error(*missing);
  controller::Hardware hardware = rig.hardware();
  if (uncalibrated_) hardware.camera = uncalibrated_.get();
  return hardware;
}

bool CameraSetup::carry_out(const Instruction& instruction, rig::Rig& rig) {
  if (instruction.name == "snap") {
    snap(rig);
  } else if (instruction.name == "calibration/try") {
    try_out(rig, instruction.fields);
  } else if (instruction.name == "calibration/keep") {
    if (instruction.fields.whole("trial", 1, std::numeric_limits<int>::max()) != trial_number_) {
      throw refusal(codes::kStaleTrial, "That is not the calibration that was tried last.", "Find the board again.");
    }
    keep(rig);
  } else if (instruction.name == "calibrate") {
    try_out(rig, instruction.fields);
    keep(rig);
  } else {
    return false;
  }
  return true;
}

hal::Camera& CameraSetup::camera(rig::Rig& rig) {
  hal::Camera* const camera = uncalibrated_ ? uncalibrated_.get() : rig.hardware().camera;
  if (camera != nullptr) return *camera;
  throw refusal(codes::kNoCamera, "This robot reads the board with its light sensor.",
                "Start it with --sensor camera.");
}

void CameraSetup::snap(rig::Rig& rig) {
  std::string encoded = vision::encode_image(fresh_frame(camera(rig), config_.camera), ".jpg");
  const std::lock_guard lock(mutex_);
  picture_ = std::move(encoded);
}

void CameraSetup::try_out(rig::Rig& rig, const JsonValue& fields) {
  const CalibrationTrial trial = try_calibration(rig, camera(rig), config_, fields);
  std::string report = trial.json().set("trial", trial_number_ + 1).text();
  trial_ = trial.setup;
  ++trial_number_;
  const std::lock_guard lock(mutex_);
  trial_report_ = std::move(report);
}

void CameraSetup::keep(rig::Rig& rig) {
  if (!trial_) return;  // It has been kept already, as after a double click.
  if (const std::string& file = config_.camera.calibration; !file.empty()) {
    if (exists(file)) replace_file(file + ".old", read_file(file, "calibration", kLargestCalibration));
    replace_file(file, trial_->calibration.text());
  }
  rig.recalibrate(trial_->calibration);
  if (std::string& corners = config_.camera.corners; !corners.empty()) {
    corners = trial_->corners.front().text();
    log::warn("To keep the new corners after a restart, set camera.corners in the config to " + corners);
  }
  trial_.reset();
}

std::string CameraSetup::picture() const {
  const std::lock_guard lock(mutex_);
  return picture_;
}

std::string CameraSetup::trial_report() const {
  const std::lock_guard lock(mutex_);
  return trial_report_;
}

}  // namespace ttt::exhibition
