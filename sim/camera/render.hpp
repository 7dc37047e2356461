#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "hal/camera.hpp"
#include "sim/optics.hpp"
#include "sim/pieces.hpp"

namespace ttt::sim {

/// Blue, green and red, from 0 to 255.
using Colour = std::array<double, 3>;

/// Where the camera hangs. It looks at the middle of the baseplate.
struct Pose {
  double distance_mm = 660;
  /// The camera is tilted from straight above towards the visitor, and leans towards greater X.
  double tilt_degrees = 18;
  double lean_degrees = 0;
  /// How far the whole robot has been turned and pushed under the camera.
  double turn_degrees = 0;
  Point nudge_mm;

  bool operator==(const Pose&) const = default;
};

/// All that decides a picture apart from the plant. Tests and faults may change any of it at any time.
struct Viewing {
  int width = 640;
  int height = 480;
  Pose pose;
  Colour baseplate{138, 136, 132};
  Colour robot{232, 236, 236};
  Colour visitor{170, 85, 20};
  /// Whether lines mark out the nine cells.
  bool lines = true;
  /// Whether the camera exchanges left and right, as many do for video calls.
  bool mirrored = false;
  /// The picture's brightness, as a multiple of the usual.
  double exposure = 1;
  /// The error in white balance, as the share by which red is raised and blue lowered.
  double warmth = 0;
  /// The share by which the light grows from the middle of the picture to its right and its lower edge.
  Point slope{0.08, -0.05};
  /// The standard deviation of the noise in each byte of the picture.
  double noise = 3;
  /// The palm of a visitor who reaches in from the near side.
  std::optional<Point> hand;

  bool operator==(const Viewing&) const = default;
};

/// The table at one moment.
struct Shot {
  Viewing viewing;
  std::vector<LoosePiece> pieces;
  Point grip_point{16, 16};
  bool holding = false;
  Lighting lighting;
  /// The seed of the picture's noise.
  Seed seed = 0;

  bool operator==(const Shot&) const = default;
};

/// Draws the robot in perspective. If only the noise differs from the last picture, nothing is drawn again.
class Renderer {
 public:
  explicit Renderer(const PlantSpec& spec);
  ~Renderer();

  [[nodiscard]] hal::Image render(const Shot& shot);
  /// The 3×3 area in the picture, in pixels, from the corner of cell 1 by that of cell 3. That is clockwise unless
  /// the picture is mirrored.
  [[nodiscard]] std::array<Point, 4> board_corners(const Viewing& viewing) const;

 private:
  struct LastPicture;
  PlantSpec spec_;
  std::unique_ptr<LastPicture> last_;
};

}  // namespace ttt::sim
