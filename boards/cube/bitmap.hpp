#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ttt::boards::cube {

/// A colour is red, green, blue and opacity.
using Colour = std::array<std::uint8_t, 4>;

/// Returns the colour as CSS writes it: #rrggbbaa.
[[nodiscard]] std::string css(Colour colour);

class Bitmap {
 public:
  Bitmap(int width, int height, Colour colour = {});

  /// Reads a PNG file's bytes. `path` names it in the error `bad_picture`.
  [[nodiscard]] static Bitmap from_png(std::string_view bytes, const std::string& path, int longest_side);
  [[nodiscard]] std::string png() const;

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] Colour at(int x, int y) const { return pixels_[offset(x, y)]; }
  [[nodiscard]] bool opaque() const;

  /// Lays `colour` over a pixel, which must lie within the bitmap.
  void blend(int x, int y, Colour colour);
  /// Lays `other` over this bitmap, with its top left corner at x and y. What lies outside is cut off.
  void draw(const Bitmap& other, int x, int y);
  [[nodiscard]] Bitmap turned_clockwise() const;

 private:
  [[nodiscard]] std::size_t offset(int x, int y) const {
    return (static_cast<std::size_t>(y) * static_cast<std::size_t>(width_)) + static_cast<std::size_t>(x);
  }

  int width_;
  int height_;
  std::vector<Colour> pixels_;
};

}  // namespace ttt::boards::cube
