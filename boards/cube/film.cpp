#include "boards/cube/film.hpp"

#include <fmt/core.h>

#include <deque>
#include <utility>

#include "boards/cube/rerun.hpp"

namespace ttt::boards::cube {
namespace {

constexpr std::size_t kMostFilmBytes = 8 * kMebibyte;
constexpr std::size_t kMostFilmPrints = 40;

/// This makes the frames of one game, each with only those displays that differ from the frame before.
class FrameMaker {
 public:
  /// The next frame gets the last of the lines that are printed before it.
  void print(std::size_t module, std::string_view line) {
    printed_.push_back(fmt::format("module {}: {}", module, line));
    if (printed_.size() > kMostFilmPrints) printed_.pop_front();
  }

  /// Returns nothing if all is as it was.
  [[nodiscard]] std::optional<JsonObject> next(const Game& game) {
    JsonObject frame;
    game.describe(frame);
    const bool same_state = std::exchange(state_, frame.text()) == frame.text();
    const std::uint64_t drawn = game.emulator().packets_drawn();
    if (std::exchange(drawn_, drawn) == drawn && same_state && printed_.empty()) return std::nullopt;

    JsonObject changed;
    for (std::size_t at = 0; at < kDisplays; ++at) {
      const JsonObject display = game.emulator().displays().at(at).json();
      std::string text = display.text();
      if (text == displays_.at(at)) continue;
      changed.set(std::to_string(at), display);
      bytes_ += text.size();
      displays_.at(at) = std::move(text);
    }
    bytes_ += state_.size();
    for (const std::string& line : printed_) bytes_ += line.size();
    frame.set("printed", std::vector(printed_.begin(), printed_.end()));
    printed_.clear();
    return frame.set("beat", game.beats()).set("displays", changed);
  }

  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  std::string state_;
  std::deque<std::string> printed_;
  std::uint64_t drawn_ = 0;
  std::array<std::string, kDisplays> displays_;
  std::size_t bytes_ = 0;
};

}  // namespace

JsonObject frame_json(const Game& game) { return FrameMaker().next(game).value_or(JsonObject()); }

JsonObject pictures_json(const PicturesById& drawn) {
  JsonObject pictures;
  for (const auto& [id, picture] : drawn) pictures.set(std::to_string(id), picture->json());
  return pictures;
}

JsonObject make_film(const Recording& recording, NumberedPictures pictures, std::int64_t from, const StopFlag& stop) {
  FrameMaker maker;
  Rerun rerun(recording, std::move(pictures),
              [&](std::size_t module, std::string_view line) { maker.print(module, line); });
  const Game& game = rerun.game();
  std::vector<JsonObject> frames;
  for (bool more = true; more;) {
    std::optional<JsonObject> frame = game.beats() >= from ? maker.next(game) : std::nullopt;
    if (frame) frames.push_back(std::move(*frame));
    more = maker.bytes() < kMostFilmBytes && !stop.raised() && rerun.step();
  }
  JsonObject film = JsonObject().set("beats", game.beats()).set("cut", !rerun.complete());
  film.set("twist_beats", recording.setup.twist_beats);
  return film.set("pictures", pictures_json(game.emulator().pictures_drawn())).set("frames", frames);
}

}  // namespace ttt::boards::cube
