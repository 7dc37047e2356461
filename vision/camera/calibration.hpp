#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "game/board.hpp"
#include "hal/camera.hpp"
#include "vision/camera/orientation.hpp"

namespace ttt::vision {

/// A photograph of a known board. `name` stands for it in errors.
struct KnownPhoto {
  hal::Image image;
  game::Board board;
  Corners corners;
  std::string name;
};

/// A view is so small that OpenCV's threads cost more than they save, so the first calibration ends them. That can
/// crash a thread which is using them, so one that draws or decodes before it has a calibration must call this first.
void end_opencv_threads();

/// What the reader has learned of one rig. It never changes, and copies are cheap.
class Calibration {
 public:
  static constexpr std::size_t kMostPhotos = 32;

  /// The result reads every one of the photographs as given. Throws `calibration_incomplete`, `calibration_ambiguous`
  /// or `bad_corners`.
  [[nodiscard]] static Calibration learn(std::span<const KnownPhoto> photos);
  /// Loading and parsing throw what learn() does, and also `bad_calibration` or `calibration_too_new`.
  [[nodiscard]] static Calibration load(const std::string& path);
  [[nodiscard]] static Calibration parse(std::string_view text, std::string_view name = "The calibration");

  /// Returns the calibration file, which is one line of JSON. Parsing it gives a calibration that reads exactly alike.
  [[nodiscard]] std::string text() const;

  /// How the camera shows the robot's board. The boards and corners of the photographs are all as seen.
  [[nodiscard]] Orientation orientation() const;
  [[nodiscard]] Calibration oriented(const Orientation& orientation) const;
  /// Returns corners that a person gave, starting from the one that orientation() expects to come first.
  [[nodiscard]] Corners headed(const Corners& corners) const;

  /// What was learned is defined in learned.hpp, and is only for the code in this folder.
  struct Learned;
  [[nodiscard]] const Learned& learned() const { return *learned_; }

 private:
  explicit Calibration(std::shared_ptr<const Learned> learned) : learned_(std::move(learned)) {}

  std::shared_ptr<const Learned> learned_;
};

}  // namespace ttt::vision
