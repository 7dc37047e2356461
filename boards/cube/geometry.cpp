#include "boards/cube/geometry.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "base/error.hpp"
#include "base/replace.hpp"
#include "base/text.hpp"
#include "boards/cube/error_codes.hpp"

namespace ttt::boards::cube {
namespace {

constexpr std::array<std::string_view, kTwists.size()> kTwistNames{"x+", "x-", "y+", "y-", "z+", "z-"};
constexpr std::array<std::string_view, kTwists.size()> kTwistKeys{"w", "s", "q", "e", "d", "a"};

constexpr std::array<Face, kDisplays> kAtStart{{{6, 2}, {5, 1}, {3, 1}, {0, 2}, {6, 1}, {3, 2}, {3, 0}, {0, 0},
                                                {0, 1}, {5, 2}, {7, 2}, {2, 1}, {2, 0}, {1, 0}, {1, 2}, {4, 1},
                                                {2, 2}, {1, 1}, {7, 1}, {4, 2}, {7, 0}, {4, 0}, {6, 0}, {5, 0}}};

/// The axes point to the right, upwards and to the front.
using Vector = std::array<int, 3>;

/// This is a place on the solid cube: the corner of its module, and the direction in which its display looks.
struct Spot {
  Vector corner;
  Vector normal;

  bool operator==(const Spot&) const = default;
};

/// Folds the net round the front, whose places have x and y of 2 and 3.
Spot fold(const Place& place) {
  const int across = place.x % 2 == 0 ? -1 : 1;
  const int up = place.y % 2 == 0 ? -1 : 1;
  if (place.y < 2) return {{across, -1, up}, {0, -1, 0}};
  if (place.y > 3) return {{across, 1, -up}, {0, 1, 0}};
  if (place.x < 2) return {{-1, up, across}, {-1, 0, 0}};
  if (place.x < 4) return {{across, up, 1}, {0, 0, 1}};
  if (place.x < 6) return {{1, up, -across}, {1, 0, 0}};
  return {{-across, up, -1}, {0, 0, -1}};
}

std::size_t place_at(const Spot& spot) {
  return static_cast<std::size_t>(std::ranges::find(places(), spot, fold) - places().begin());
}

std::size_t axis_of(Twist twist) { return static_cast<std::size_t>(twist) / 2; }

/// Seen from the half that turns, x+ and z+ go clockwise and y+ goes anticlockwise.
Vector turned(Vector vector, Twist twist) {
  const bool clockwise = twist == Twist::kXPlus || twist == Twist::kYMinus || twist == Twist::kZPlus;
  int& first = vector.at((axis_of(twist) + 1) % 3);
  int& second = vector.at((axis_of(twist) + 2) % 3);
  std::swap(first, second);
  (clockwise ? second : first) *= -1;
  return vector;
}

using PlaceMap = std::array<std::size_t, kDisplays>;

/// Returns the place to which each place's display goes.
const PlaceMap& destinations(Twist twist) {
  static const auto kAll = [] {
    std::array<PlaceMap, kTwists.size()> all{};
    for (const Twist each : kTwists) {
      for (std::size_t place = 0; place < kDisplays; ++place) {
        const Spot spot = fold(places().at(place));
        all.at(static_cast<std::size_t>(each)).at(place) =
            spot.corner.at(axis_of(each)) > 0 ? place_at({turned(spot.corner, each), turned(spot.normal, each)})
                                              : place;
      }
    }
    return all;
  }();
  return kAll.at(static_cast<std::size_t>(twist));
}

/// Returns the place that lies straight through the cube from each place.
const PlaceMap& opposites() {
  static const auto kAll = [] {
    PlaceMap all{};
    for (std::size_t place = 0; place < kDisplays; ++place) {
      Spot spot = fold(places().at(place));
      for (std::size_t axis = 0; axis < 3; ++axis) {
        spot.corner.at(axis) -= 2 * spot.normal.at(axis);
        spot.normal.at(axis) *= -1;
      }
      all.at(place) = place_at(spot);
    }
    return all;
  }();
  return kAll;
}

Twist parse_twist(const std::string& word) {
  for (const Twist twist : kTwists) {
    if (word == name(twist) || word == kTwistKeys.at(static_cast<std::size_t>(twist))) return twist;
  }
  throw bad_input(codes::kBadTwist, fmt::format("{} is not a twist.", quote(word)),
                  "The twists are x+, x-, y+, y-, z+ and z-, or their keys w, s, q, e, d and a.");
}

}  // namespace

std::string_view name(Twist twist) { return kTwistNames.at(static_cast<std::size_t>(twist)); }

std::vector<std::string_view> names(std::span<const Twist> twists) {
  std::vector<std::string_view> all;
  for (const Twist twist : twists) all.push_back(name(twist));
  return all;
}

std::vector<Twist> parse_twists(std::string_view text) {
  std::string plain = lower(text);
  for (const char* gap : {",", ";", "\u00A0"}) replace_all(plain, gap, " ");
  for (const char* dash : {"\u2212", "\u2013"}) replace_all(plain, dash, "-");
  std::istringstream words(plain);
  std::vector<Twist> twists;
  for (std::string word; words >> word;) twists.push_back(parse_twist(word));
  return twists;
}

const std::array<Place, kDisplays>& places() {
  static const auto kAll = [] {
    std::array<Place, kDisplays> all{};
    std::size_t count = 0;
    for (int x = 0; x < kNetWidth; ++x) {
      for (int y = 0; y < kNetHeight; ++y) {
        // Every display has its own top left corner at the middle of its side of the cube.
        const int quarter_turns = x % 2 == 0 ? 1 + (y % 2) : 3 * (y % 2);
        if (x / 2 == 1 || y / 2 == 1) all.at(count++) = {x, y, quarter_turns};
      }
    }
    return all;
  }();
  return kAll;
}

Arrangement::Arrangement() : faces_(kAtStart) {}

Arrangement Arrangement::after(Twist twist) const {
  const PlaceMap& to = destinations(twist);
  Arrangement next;
  for (std::size_t place = 0; place < kDisplays; ++place) next.faces_[to[place]] = faces_[place];
  return next;
}

Arrangement Arrangement::after(std::span<const Twist> twists) const {
  Arrangement next = *this;
  for (const Twist twist : twists) next = next.after(twist);
  return next;
}

Face Arrangement::touching(Face contact) const { return at(opposites().at(place_of(contact))); }

bool Arrangement::parts(Twist twist, Face contact) const {
  return fold(places().at(place_of(contact))).normal.at(axis_of(twist)) != 0;
}

std::size_t Arrangement::place_of(Face display) const {
  return static_cast<std::size_t>(std::ranges::find(faces_, display) - faces_.begin());
}

}  // namespace ttt::boards::cube
