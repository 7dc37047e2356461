#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// The twisting cube has eight modules with three displays each. docs/cube.md shows its net.
namespace ttt::boards::cube {

constexpr std::size_t kModules = 8;
constexpr std::size_t kFaces = 3;
constexpr std::size_t kDisplays = kModules * kFaces;
constexpr int kNetWidth = 8;
constexpr int kNetHeight = 6;

/// A twist is a quarter turn of the right (x), upper (y) or front (z) half.
enum class Twist : std::uint8_t { kXPlus, kXMinus, kYPlus, kYMinus, kZPlus, kZMinus };
constexpr std::array kTwists{Twist::kXPlus,  Twist::kXMinus, Twist::kYPlus,
                             Twist::kYMinus, Twist::kZPlus,  Twist::kZMinus};

[[nodiscard]] std::string_view name(Twist twist);
[[nodiscard]] std::vector<std::string_view> names(std::span<const Twist> twists);
/// Reads twists, or the original emulator's keys for them, between spaces or commas. Throws `bad_twist`.
[[nodiscard]] std::vector<Twist> parse_twists(std::string_view text);

/// A place is a square of the net, whose x runs to the right and whose y runs upwards.
struct Place {
  int x;
  int y;
  /// Turning a display clockwise by this many quarter turns makes the net one flat picture.
  int quarter_turns;
};

/// Returns the 24 places in the order of the ATTACH packet: by x, and then by y.
[[nodiscard]] const std::array<Place, kDisplays>& places();

/// This names a display, or the contact on the inner face that lies opposite that display.
struct Face {
  std::uint8_t module = 0;
  std::uint8_t face = 0;

  [[nodiscard]] std::size_t index() const { return (module * kFaces) + face; }
  bool operator==(const Face&) const = default;
};

/// An arrangement says which display is at each place.
class Arrangement {
 public:
  /// Makes the arrangement at the start.
  Arrangement();
  explicit Arrangement(const std::array<Face, kDisplays>& faces) : faces_(faces) {}

  [[nodiscard]] Arrangement after(Twist twist) const;
  [[nodiscard]] Arrangement after(std::span<const Twist> twists) const;

  [[nodiscard]] Face at(std::size_t place) const { return faces_.at(place); }
  /// Returns the neighbour's contact that touches `contact`.
  [[nodiscard]] Face touching(Face contact) const;
  /// Returns whether `twist` parts `contact` from the one that it touches.
  [[nodiscard]] bool parts(Twist twist, Face contact) const;

  bool operator==(const Arrangement&) const = default;

 private:
  [[nodiscard]] std::size_t place_of(Face display) const;

  std::array<Face, kDisplays> faces_;
};

}  // namespace ttt::boards::cube
