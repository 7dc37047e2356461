#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

/// This describes the cube as its development kit does, and shares no code with boards/cube.
namespace ttt::test {

/// This is a square of the net, and the display that an ATTACH packet puts there.
struct Square {
  int x;
  int y;
  int degrees;
  int module;
  int face;
};

[[nodiscard]] std::vector<Square> read_attach(const std::string& packet);

/// The sides are numbered clockwise from the top, as the display itself has them.
struct Border {
  int module;
  int face;
  int side;

  auto operator<=>(const Border&) const = default;
};

/// Folds the net into a solid, and returns the side of a display that each side of each display meets.
[[nodiscard]] std::map<Border, Border> meeting_borders(const std::string& attach);

[[nodiscard]] std::string from_hex(const std::string& hex);
/// Returns the fields of each row after the first.
[[nodiscard]] std::vector<std::vector<std::string>> read_rows(const std::string& path);

}  // namespace ttt::test
