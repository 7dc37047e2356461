#include "boards/cube/picture.hpp"

#include <functional>

#include "base/base64.hpp"

namespace ttt::boards::cube {
namespace {

/// An id has 48 bits, which JavaScript's numbers hold exactly.
std::uint64_t id_of(const JsonObject& picture) { return std::hash<std::string>()(picture.text()) % (1ULL << 48U); }

JsonObject shape_json(const Shape& shape) {
  std::vector<double> numbers;
  for (const Point point : shape.points) numbers.insert(numbers.end(), {point.x, point.y});
  return JsonObject().set("colour", css(shape.colour)).set("width", shape.width).set("points", numbers);
}

}  // namespace

Picture::Picture(int width, int height, Colour background, std::vector<Shape> shapes)
    : width_(width),
      height_(height),
      opaque_(background[3] == UINT8_MAX),
      background_(background),
      shapes_(std::move(shapes)) {
  std::vector<JsonObject> listed;
  listed.reserve(shapes_.size());
  for (const Shape& shape : shapes_) listed.push_back(shape_json(shape));
  json_.set("width", width_).set("height", height_).set("background", css(background_)).set("shapes", listed);
  id_ = id_of(json_);
}

Picture::Picture(Bitmap bitmap) : width_(bitmap.width()), height_(bitmap.height()), opaque_(bitmap.opaque()) {
  json_.set("width", width_).set("height", height_).set("png", to_base64(bitmap.png()));
  id_ = id_of(json_);
  bitmap_ = std::move(bitmap);
}

std::size_t Picture::painting_steps() const {
  std::size_t steps = static_cast<std::size_t>(width_) * static_cast<std::size_t>(height_);
  for (const Shape& shape : shapes_) steps += cube::painting_steps(shape, width_, height_);
  return steps;
}

const Bitmap& Picture::bitmap() const {
  if (bitmap_) return *bitmap_;
  Bitmap painted(width_, height_, background_);
  for (const Shape& shape : shapes_) paint(shape, painted);
  return bitmap_.emplace(std::move(painted));
}

}  // namespace ttt::boards::cube
