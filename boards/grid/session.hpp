#pragma once

#include "boards/grid/grid_kind.hpp"

namespace ttt::boards {

/// A session runs one game after another on a table, and logs them if the host asks for that.
class Session : private MatchListener {
 public:
  Session(const GridKind& kind, TableHost& host, MatchListener& listener);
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

 private:
  void moved(const Match& match, const PlayedMove& played) override;
  void ended(const Match& match) override;
  void open_log(const Match& match);
  void show_move(game::Strategy& strategy) const;

  std::string table_name_;
  UnoConnection& connection_;
  TableHost::LogPlacer place_log_;
  MatchListener& listener_;
  std::unique_ptr<GameLoop> loop_;
  std::string strategy_name_;
  Cell last_cell_{1};
  std::optional<hal::record::LogWriter> log_;
  hal::RealClock real_;
  hal::Milliseconds kept_up_{0};
  double owed_ms_ = 0;
};

}  // namespace ttt::boards
