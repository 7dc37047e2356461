#include "boards/cube/display.hpp"

namespace ttt::boards::cube {
namespace {

constexpr std::size_t kMostLayers = 64;

}  // namespace

void Display::fill(Colour colour) {
  fill_ = colour;
  under_.reset();
  under_for_page_.reset();
  layers_.clear();
}

void Display::draw(Layer layer) {
  if (layer.x >= kDisplayPixels || layer.y >= kDisplayPixels) return;
  if (layer.x == 0 && layer.y == 0 && layer.picture->covers_display()) fill(fill_);
  if (layers_.size() == kMostLayers) {
    Bitmap merged = bitmap();
    fill(fill_);
    under_ = std::move(merged);
  }
  layers_.push_back(std::move(layer));
}

Bitmap Display::bitmap() const {
  Bitmap pixels = under_ ? *under_ : Bitmap(kDisplayPixels, kDisplayPixels, fill_);
  for (const Layer& layer : layers_) pixels.draw(layer.picture->bitmap(), layer.x, layer.y);
  return pixels;
}

JsonObject Display::json() const {
  if (under_ && !under_for_page_) under_for_page_.emplace(*under_);
  std::vector<std::vector<std::int64_t>> listed;
  listed.reserve(layers_.size());
  for (const Layer& layer : layers_)
    listed.push_back({static_cast<std::int64_t>(layer.picture->id()), layer.x, layer.y});
  JsonObject json = JsonObject().set("fill", css(fill_)).set("layers", listed);
  if (under_for_page_) json.set("under", under_for_page_->json());
  return json;
}

Bitmap draw_net(const Displays& displays, const Arrangement& arrangement) {
  Bitmap net(kNetWidth * kDisplayPixels, kNetHeight * kDisplayPixels, {230, 230, 230, UINT8_MAX});
  for (std::size_t at = 0; at < kDisplays; ++at) {
    const Place& place = places().at(at);
    Bitmap shown = displays.at(arrangement.at(at).index()).bitmap();
    for (int turn = 0; turn < place.quarter_turns; ++turn) shown = shown.turned_clockwise();
    net.draw(shown, place.x * kDisplayPixels, (kNetHeight - 1 - place.y) * kDisplayPixels);
  }
  return net;
}

}  // namespace ttt::boards::cube
