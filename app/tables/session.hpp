#pragma once

#include "app/tables/connection.hpp"
#include "hal/record/log_writer.hpp"

namespace ttt::app::tables {

/// Games on the table that a config names, recorded if it says so. Beside a simulated board stands a helper, who moves
/// the computer's tokens and puts back what the referee objects to.
class Session : private boards::Listener {
 public:
  Session(const controller::Config& config, Connection& connection, boards::Listener& listener, Seed seed);
  /// Closes the log of a game that is left unfinished.
  ~Session() override;

  /// One exchange with the table, and a short pause. Throws the faults of the link and of the strategy.
  void step(game::Strategy& strategy);
  /// For playing in real time: a step, or as many as bring a simulated table up to the present.
  void keep_up(game::Strategy& strategy, double speed = 1);

  [[nodiscard]] boards::Table& table() const { return *table_; }
  /// Whether nothing more will come of a simulated table until its player acts.
  [[nodiscard]] bool awaits_player() const;
  /// The simulated player's hand goes to a cell.
  void tap(game::Cell cell);

 private:
  void moved(const boards::Match& match, const boards::Played& played) override;
  void ended(const boards::Match& match) override;
  void open_log(const boards::Match& match);
  void show_move(game::Strategy& strategy) const;
  void lend_a_hand();

  controller::Config config_;
  Connection& connection_;
  boards::Listener& listener_;
  std::unique_ptr<boards::Table> table_;
  std::string strategy_name_;
  game::Cell last_cell_{1};
  std::optional<hal::record::LogWriter> log_;
  hal::RealClock real_;
  hal::Milliseconds kept_up_{0};
  double owed_ms_ = 0;
};

}  // namespace ttt::app::tables
