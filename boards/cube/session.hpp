#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "boards/cube/game_log.hpp"
#include "boards/cube/settings.hpp"

namespace ttt::boards::cube {

class SessionListener {
 public:
  virtual ~SessionListener() = default;
  virtual void began(const Game& game) = 0;
  /// This is called once the modules have talked the twist over.
  virtual void twisted(const Game& game, Twist twist) = 0;
  /// This is called for each game that was twisted at all, even if it is left without an outcome.
  virtual void ended(const Game& game) = 0;
  virtual void printed(std::size_t module, std::string_view line) = 0;
  virtual void stopped(const Problem& problem) = 0;
};

/// A session plays one game after another on one emulator. It queues twists, keeps the logs, and starts the game again
/// whenever its file is saved.
class Session {
 public:
  /// Without a script, the modules are external. An empty `place_log` records nothing. Throws if the pictures or the
  /// ports cannot be had.
  Session(const CubeSettings& settings, std::optional<Script> script, Seed seed,
          std::function<hal::record::LogLocation()> place_log, SessionListener& listener);

  void new_game(int level);
  /// Begins the same game again, with the same seed.
  void rewind() { begin(game_->setup()); }
  /// Ends the game where it stands. Only new_game() may follow.
  void give_up();
  /// Begins the next level after a win, and otherwise the same one.
  void next_game();
  /// Begins another script at the first level. Throws `bad_call` if the modules are external.
  void change_script(Script script);

  /// Begins a twist, or queues it. Throws `cube_game_over` or `busy`.
  void twist(Twist twist);
  /// Returns a shortest way back to the solved cube. Throws `cube_game_over`, `busy` or `no_hint`.
  std::vector<Twist> hint();
  void beat();
  /// Draws the packets that have arrived since the last beat.
  void receive() { emulator_.receive(nullptr); }

  /// Returns whether all the twists that were asked for are done.
  [[nodiscard]] bool at_rest() const { return !unannounced_ && queue_.empty() && game_->settled(); }
  [[nodiscard]] const Game& game() const { return *game_; }
  /// Returns whether the player has twisted in this game, or asked for a hint.
  [[nodiscard]] bool touched() const { return played_ || !way_back_.empty(); }
  /// Returns the last hint's way back, until a twist outdates it.
  [[nodiscard]] const std::vector<Twist>& way_back() const { return way_back_; }

 private:
  void begin(GameSetup setup);
  void require_unfinished() const;
  void begin_queued_twist();
  void pass_on_news();
  void reload_if_saved();
  /// Returns null if games are not recorded. A game in which the player does nothing is not.
  [[nodiscard]] GameLog* log();

  CubeSettings settings_;
  Seed seed_;
  std::function<hal::record::LogLocation()> place_log_;
  SessionListener& listener_;
  std::optional<Script> script_;
  Emulator emulator_;
  std::unique_ptr<Game> game_;
  std::optional<GameLog> log_;
  std::uint64_t games_ = 0;
  std::deque<Twist> queue_;
  std::optional<Twist> unannounced_;
  std::vector<Twist> way_back_;
  bool played_ = false;
  bool end_announced_ = false;
  std::size_t failures_announced_ = 0;
};

}  // namespace ttt::boards::cube
