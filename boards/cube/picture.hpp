#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/json_object.hpp"
#include "boards/cube/shapes.hpp"

namespace ttt::boards::cube {

/// A display has this many pixels along each side.
constexpr int kDisplayPixels = 240;

/// A picture is what a BITMAP packet draws. It comes from a PNG file, or is made of shapes.
class Picture {
 public:
  Picture(int width, int height, Colour background, std::vector<Shape> shapes);
  explicit Picture(Bitmap bitmap);

  /// Equal pictures have equal ids, so that a page may keep them from game to game.
  [[nodiscard]] std::uint64_t id() const { return id_; }
  /// Returns whether it hides all that is on a display, when it is drawn at the display's top left corner.
  [[nodiscard]] bool covers_display() const { return opaque_ && std::min(width_, height_) >= kDisplayPixels; }
  [[nodiscard]] std::size_t painting_steps() const;
  /// Shapes are painted at the first call, since a page paints them itself.
  [[nodiscard]] const Bitmap& bitmap() const;
  /// Returns `width` and `height`, and either `png` in base64 or `background` and `shapes`.
  [[nodiscard]] const JsonObject& json() const { return json_; }

 private:
  int width_;
  int height_;
  bool opaque_;
  Colour background_{};
  std::vector<Shape> shapes_;
  mutable std::optional<Bitmap> bitmap_;
  JsonObject json_;
  std::uint64_t id_ = 0;
};

using SharedPicture = std::shared_ptr<const Picture>;
using PicturesById = std::map<std::uint64_t, SharedPicture>;
using NumberedPictures = std::map<int, SharedPicture>;

}  // namespace ttt::boards::cube
