#pragma once

#include <optional>
#include <string>
#include <vector>

#include "boards/cube/game.hpp"
#include "hal/record/log_reader.hpp"
#include "hal/record/log_writer.hpp"

namespace ttt::boards::cube {

/// This writes one game as one entry of a log. The entry holds the script, so that the game can be played again.
class GameLog {
 public:
  /// The game must outlive the log, which ends with the game as it then stands.
  GameLog(hal::record::LogLocation place, const Game& game);
  GameLog(const GameLog&) = delete;
  GameLog& operator=(const GameLog&) = delete;
  ~GameLog();

  /// Call this as the twist begins.
  void twist(Twist twist);
  void hint(Twist twist);

 private:
  void write(const JsonObject& record);
  void end();

  const Game& game_;
  /// This is empty once the entry has ended.
  std::optional<hal::record::LogWriter> writer_;
  std::size_t records_ = 0;
};

/// This is a twist or a hint, and the beat after which it came.
struct PlayerAction {
  std::int64_t beat = 0;
  Twist twist = Twist::kXPlus;
  bool hint = false;
};

/// A recording holds all that is needed to play a game again.
struct Recording {
  GameSetup setup;
  std::vector<PlayerAction> actions;
  std::int64_t beats = 0;
};

/// Reads a twist's name from a log or a request.
[[nodiscard]] Twist read_twist(const JsonValue& word);

/// Reads a whole entry. Throws `log_damaged` or `log_too_new`.
[[nodiscard]] Recording read_recording(const hal::record::Entry& entry);

/// Says where the arrangements in a whole entry do not follow from its twists, if anywhere.
[[nodiscard]] std::optional<std::string> check_arrangements(const hal::record::Entry& entry);

}  // namespace ttt::boards::cube
