#pragma once

#include <array>
#include <vector>

#include "boards/cube/geometry.hpp"
#include "boards/cube/picture.hpp"

namespace ttt::boards::cube {

/// A display keeps what was drawn until it is drawn over. It holds a list of what shows, which is far less to send to a
/// page than its pixels.
class Display {
 public:
  struct Layer {
    SharedPicture picture;
    int x;
    int y;
  };

  void fill(Colour colour);
  void draw(Layer layer);

  [[nodiscard]] const std::vector<Layer>& layers() const { return layers_; }
  [[nodiscard]] Bitmap bitmap() const;
  /// Returns `fill`, `under` (a picture, or null) and `layers`, in which each is a picture's id, x and y.
  [[nodiscard]] JsonObject json() const;

 private:
  Colour fill_{0, 0, 0, UINT8_MAX};
  /// A list that has grown long is merged into these pixels, which then hide the fill.
  std::optional<Bitmap> under_;
  mutable std::optional<Picture> under_for_page_;
  std::vector<Layer> layers_;
};

/// The displays are in the order of Face::index().
using Displays = std::array<Display, kDisplays>;

/// Returns the net as one picture, in which each place is a square of 240 pixels.
[[nodiscard]] Bitmap draw_net(const Displays& displays, const Arrangement& arrangement);

}  // namespace ttt::boards::cube
