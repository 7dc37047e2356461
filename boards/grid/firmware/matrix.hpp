#pragma once

#include "boards/grid/logic.hpp"
#include "hal/firmware/board.hpp"

namespace ttt {
namespace firmware {

/// Scans three rows of switches. The rows are on consecutive pins, as are the columns. One row is low and the others
/// float.
class Matrix {
 public:
  constexpr Matrix(uint8_t first_row, uint8_t first_column, uint8_t columns)
      : first_row_(first_row), first_column_(first_column), columns_(columns) {}

  void set_up() const {
    for (uint8_t index = 0; index < columns_; ++index) column(index).make_input(true);
    select(0);
  }

  /// The row has until the next tick to settle.
  void select(uint8_t chosen) const {
    for (uint8_t index = 0; index < boards::core::kRowCount; ++index) row(index).make_input(false);
    row(chosen).make_output();
  }

  /// Returns a bit for each closed switch of the selected row.
  uint8_t read() const {
    uint8_t closed = 0;
    for (uint8_t index = 0; index < columns_; ++index) {
      if (!column(index).high()) closed |= 1U << index;
    }
    return closed;
  }

 private:
  Pin row(uint8_t index) const { return Pin(first_row_ + index); }
  Pin column(uint8_t index) const { return Pin(first_column_ + index); }

  uint8_t first_row_;
  uint8_t first_column_;
  uint8_t columns_;
};

}  // namespace firmware
}  // namespace ttt
