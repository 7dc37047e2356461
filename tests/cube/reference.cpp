#include "tests/cube/reference.hpp"

#include <fstream>
#include <sstream>

namespace ttt::test {
namespace {

/// The rows are x and the columns y.
constexpr std::array<std::array<int, 6>, 8> kDegrees{{{-1, -1, 90, 180, -1, -1},
                                                      {-1, -1, 0, 270, -1, -1},
                                                      {90, 180, 90, 180, 90, 180},
                                                      {0, 270, 0, 270, 0, 270},
                                                      {-1, -1, 90, 180, -1, -1},
                                                      {-1, -1, 0, 270, -1, -1},
                                                      {-1, -1, 90, 180, -1, -1},
                                                      {-1, -1, 0, 270, -1, -1}}};

/// Wraps a point of the net, in half squares, round a solid that reaches from 0 to 4 each way.
std::array<int, 3> wrap(const Square& square, int u, int v) {
  if (square.y < 2) return {u - 4, 0, 4 - v};
  if (square.y > 3) return {u - 4, 4, v - 8};
  if (square.x < 2) return {0, v - 4, 4 - u};
  if (square.x < 4) return {u - 4, v - 4, 0};
  if (square.x < 6) return {4, v - 4, u - 8};
  return {16 - u, v - 4, 4};
}

}  // namespace

std::vector<Square> read_attach(const std::string& packet) {
  std::vector<Square> squares;
  for (std::size_t x = 0; x < 8; ++x) {
    for (std::size_t y = 0; y < 6; ++y) {
      const std::size_t at = 1 + (12 * x) + (2 * y);
      if (packet.at(at) == '\xFF') continue;
      squares.push_back(
          {static_cast<int>(x), static_cast<int>(y), kDegrees.at(x).at(y), packet[at], packet.at(at + 1)});
    }
  }
  return squares;
}

std::map<Border, Border> meeting_borders(const std::string& attach) {
  constexpr std::array<std::array<int, 2>, 4> kMiddles{{{1, 2}, {2, 1}, {1, 0}, {0, 1}}};
  std::map<std::array<int, 3>, Border> first_at;
  std::map<Border, Border> meeting;
  for (const Square& square : read_attach(attach)) {
    for (int side = 0; side < 4; ++side) {
      const auto [u, v] = kMiddles.at(static_cast<std::size_t>((side + (square.degrees / 90)) % 4));
      const Border border{square.module, square.face, side};
      const auto [first, is_new] = first_at.emplace(wrap(square, (2 * square.x) + u, (2 * square.y) + v), border);
      if (is_new) continue;
      meeting[border] = first->second;
      meeting[first->second] = border;
    }
  }
  return meeting;
}

std::string from_hex(const std::string& hex) {
  std::string bytes;
  for (std::size_t at = 0; at + 1 < hex.size(); at += 2)
    bytes += static_cast<char>(std::stoi(hex.substr(at, 2), {}, 16));
  return bytes;
}

std::vector<std::vector<std::string>> read_rows(const std::string& path) {
  std::vector<std::vector<std::string>> rows;
  std::ifstream file(path);
  std::string line;
  for (std::getline(file, line); std::getline(file, line);) {
    std::istringstream fields(line);
    rows.emplace_back();
    for (std::string field; std::getline(fields, field, ',');) rows.back().push_back(field);
  }
  return rows;
}

}  // namespace ttt::test
