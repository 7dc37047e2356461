#pragma once

#include "boards/grid/circuit.hpp"
#include "boards/grid/game_loop.hpp"
#include "boards/grid/players.hpp"
#include "boards/table_kind.hpp"

namespace ttt::boards {

class Tester;

/// This says how games on a table are presented in the terminal.
struct TerminalStyle {
  /// This tells people at a real table how to begin another game.
  std::string_view restart_hint;
  /// These label the two sides' wins in the score.
  std::string_view x_label = "X";
  std::string_view o_label = "O";
  /// If this is set, the score is kept from one run to the next.
  bool keeps_score = false;
  /// If this is set, a simulated table runs in real time at a terminal, and does not wait for each line.
  bool real_time = false;
};

/// This is the base of the kinds whose game is played on nine cells that an Arduino Uno works. It gives them the
/// exhibition, the terminal, the emulator and the game log.
class GridKind : public TableKind {
 public:
  [[nodiscard]] std::unique_ptr<RunningTable> start(TableHost& host, TableListener& listener) const final;
  void examine(TableHost& host, Checkup& checkup, const StopFlag& stop) const final;
  [[nodiscard]] ReplayedGame replay(const hal::record::Entry& entry) const final;

  [[nodiscard]] virtual hal::uno::Identity firmware() const = 0;
  [[nodiscard]] virtual std::unique_ptr<GameLoop> make_game_loop(const GameLoop::Parts& parts) const = 0;
  /// Builds the simulated table as the settings describe it.
  [[nodiscard]] virtual Circuit simulate(Seed seed) const = 0;
  [[nodiscard]] virtual TerminalStyle terminal_style() const = 0;
  /// Returns the settings that --opponent and --first override, or null if the players cannot be chosen.
  [[nodiscard]] virtual Players* players() = 0;

 private:
  /// Returns all the rules that a log of this table may name.
  [[nodiscard]] virtual std::vector<const Rules*> known_rules() const = 0;
  /// Runs the table's own checks, once the link has passed its check.
  virtual void run_checks(Tester& tester) const = 0;
};

/// Throws `wrong_table` if `kind` is null or is no GridKind.
[[nodiscard]] const GridKind& as_grid_kind(const TableKind* kind);

}  // namespace ttt::boards
