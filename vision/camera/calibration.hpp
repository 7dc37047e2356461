#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "game/board.hpp"
#include "hal/camera.hpp"
#include "vision/camera/corners.hpp"

namespace ttt::vision {

/// A photograph of a known board. `name` stands for it in errors.
struct KnownPhoto {
  hal::Image image;
  game::Board board;
  Corners corners;
  std::string name;
};

/// What the reader has learned of one rig. It never changes, and copies are cheap.
class Calibration {
 public:
  static constexpr std::size_t kMostPhotos = 32;

  /// Throws `calibration_incomplete`, `calibration_ambiguous` or `bad_corners`.
  [[nodiscard]] static Calibration learn(std::span<const KnownPhoto> photos);
  /// These throw `bad_calibration` or `calibration_too_new` as well.
  [[nodiscard]] static Calibration load(const std::string& path);
  [[nodiscard]] static Calibration parse(std::string_view text, std::string_view name = "The calibration");

  /// The whole of a calibration file: one line of JSON. parse() of it reads exactly as this calibration does.
  [[nodiscard]] std::string text() const;

  /// For the reader's own use.
  struct Knowledge;
  [[nodiscard]] const Knowledge& knowledge() const { return *knowledge_; }

 private:
  explicit Calibration(std::shared_ptr<const Knowledge> knowledge) : knowledge_(std::move(knowledge)) {}

  std::shared_ptr<const Knowledge> knowledge_;
};

}  // namespace ttt::vision
