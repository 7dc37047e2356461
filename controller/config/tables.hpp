#pragma once

#include <array>
#include <string>

/// The sections of the tables other than the plotter. settings.cpp describes each key.
namespace ttt::controller {

struct PlayersConfig {
  std::string opponent = "computer";
  std::string first = "visitor";
};

struct TilesConfig {
  PlayersConfig players;
  int move_ms = 400;
  bool hold = true;
  /// For each box: blank, X and O.
  std::array<std::array<int, 3>, 9> degrees = [] {
    std::array<std::array<int, 3>, 9> all{};
    all.fill({90, 30, 150});
    return all;
  }();
};

struct OvidConfig {
  PlayersConfig players;
  std::string game = "ovid";
  std::string moves = "lines";
  std::string sensors = "reed";
  int settle_ms = 150;
};

struct MoleConfig {
  std::string level = "easy";
  int mole_ms = 800;
  std::string strip = "serpentine";
  int brightness_percent = 40;
  /// By row and column.
  std::array<std::array<int, 3>, 3> touch_counts{{{30, 30, 30}, {30, 30, 30}, {30, 30, 30}}};
  int hammer_rest_degrees = 120;
  int hammer_strike_degrees = 45;
};

}  // namespace ttt::controller
