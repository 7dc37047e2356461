#pragma once

#include <cstdint>
#include <vector>

namespace ttt::hal {

/// A picture, row by row from the top left, with three bytes a pixel: blue, green, red.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> pixels;
};

/// A source of pictures of the table: a webcam, a video file, the simulator or a recording.
class Camera {
 public:
  virtual ~Camera() = default;
  /// Returns the next frame in the camera's queue, which may be older than the call. It opens the camera if need be,
  /// returns in bounded time, and throws a fault if there is no picture.
  [[nodiscard]] virtual Image grab() = 0;
  /// Throws the next frame away, which a camera may do more cheaply than grab().
  virtual void skip() { static_cast<void>(grab()); }
};

}  // namespace ttt::hal
