#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "game/learn/matchboxes.hpp"
#include "game/strategy.hpp"

namespace ttt::game {

/// All that MENACE keeps in its file.
struct MenaceMemory {
  Matchboxes matchboxes;
  /// The games that MENACE has learnt from, at the robot and in training.
  Tally tally;
  /// MENACE's moves in games at the robot that have not ended, the latest game last.
  std::vector<std::vector<Ply>> open_games;
};

/// The file of the built-in `menace`, in the state folder.
[[nodiscard]] std::string default_menace_path();

/// Reads MENACE's file, or returns fresh boxes if there is no such file. Throws the bad input `bad_menace_file`.
[[nodiscard]] MenaceMemory read_menace(const std::string& path);

/// Reads the file, lets `change` work on it and replaces it, all under a lock, so that no other process's learning is
/// lost. Returns what was written.
MenaceMemory update_menace(const std::string& path, const std::function<void(MenaceMemory& memory)>& change);

/// Plays from the boxes in `path`, and changes the file only in witness().
[[nodiscard]] std::unique_ptr<Strategy> make_menace(const std::string& path);

/// Plays one game against `opponent`, and learns from it. Throws the opponent's fault.
Outcome practise(Matchboxes& matchboxes, Strategy& opponent, bool moves_first, Random& random);

}  // namespace ttt::game
