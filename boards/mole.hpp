#pragma once

#include "boards/core/mole.hpp"
#include "boards/table.hpp"

namespace ttt::boards {

struct MoleSpec {
  /// The strategy picks the mole's cell.
  bool hard = false;
  int mole_ms = 0;
  bool serpentine = false;
  int brightness_percent = 0;
  std::array<int, 9> touch_counts{};
  int hammer_rest_degrees = 0;
  int hammer_strike_degrees = 0;

  /// The orders that show `board`, with no mole.
  [[nodiscard]] core::MoleOrders orders(const Board& board) const;
};

/// A strategy knows only boards that come from taking turns, and a mole's need not. This is the nearest one on which O
/// may move and every taken cell is still taken, with the same threats where that can be.
[[nodiscard]] Board nearest_position(const Board& board);

/// Tic-Tac-Mole. The host picks each mole and keeps the game; the firmware shows the mole and times the hit.
class Mole : public Table {
 public:
  Mole(const Parts& parts, const MoleSpec& spec);

  void step(game::Strategy& strategy) override;
  void restart() override;
  [[nodiscard]] bool uses_strategy() const override { return spec_.hard; }

 private:
  struct Round {
    Cell cell;
    int wait_ms;
  };

  void send_mole(game::Strategy& strategy);
  void follow(const core::MoleStatus& status);

  MoleSpec spec_;
  bool started_ = false;
  std::optional<Round> round_;
  std::uint8_t rounds_ = 0;
};

}  // namespace ttt::boards
