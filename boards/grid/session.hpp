#pragma once

#include <deque>

#include "boards/grid/grid_kind.hpp"

namespace ttt::boards {

/// A session runs one game after another on a table, and logs them if the host asks for that.
class Session : private MatchListener {
 public:
  /// This says how the player of a simulated table is heard.
  enum class Hand {
    kTyping,    ///< Each cell is worked as typed. An objection stays in the terminal, so a helper undoes its cause.
    kPointing,  ///< The player sees the table, and an objection stands until the next tap.
  };

  Session(const GridKind& kind, TableHost& host, MatchListener& listener, Hand hand = Hand::kTyping);
  /// Closes the log of a game that is left unfinished.
  ~Session() override;

  /// Makes one exchange with the table, and pauses briefly. Throws the faults of the link and of the strategy.
  void step(game::Strategy& strategy);
  /// Plays in real time: it takes one step on a real table, and as many as bring a simulated one up to the present.
  void keep_up(game::Strategy& strategy, double speed = 1);

  [[nodiscard]] GameLoop& loop() const { return *loop_; }
  /// Returns null for a real table.
  [[nodiscard]] Model* model() const { return connection_.model(); }
  /// Returns whether nothing more will happen on a simulated table until its player acts.
  [[nodiscard]] bool awaits_player() const;
  /// Sends the simulated player's hand to a cell.
  void tap(Cell cell);
  [[nodiscard]] std::size_t taps_waiting() const { return pointed_.size(); }

  /// These two do what the game loop's do, and drop the taps that were meant for the old game.
  void restart();
  void set_aside();

 private:
  void moved(const Match& match, const PlayedMove& played) override;
  void ended(const Match& match) override;
  void work_hands();
  void open_log(const Match& match);
  void show_move(game::Strategy& strategy) const;

  std::string table_name_;
  UnoConnection& connection_;
  TableHost::LogPlacer place_log_;
  MatchListener& listener_;
  std::unique_ptr<GameLoop> loop_;
  Hand hand_;
  std::deque<Cell> pointed_;
  std::string strategy_name_;
  Cell last_cell_{1};
  std::optional<hal::record::LogWriter> log_;
  hal::RealClock real_;
  hal::Milliseconds kept_up_{0};
  double owed_ms_ = 0;
};

}  // namespace ttt::boards
