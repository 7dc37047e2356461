#pragma once

#include <array>
#include <bit>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace ttt::game {

/// What lies in a cell. The values are the characters of a board's text.
enum class Piece : char { kEmpty = '.', kVisitor = 'X', kRobot = 'O' };

[[nodiscard]] constexpr Piece opponent(Piece side) { return side == Piece::kRobot ? Piece::kVisitor : Piece::kRobot; }

/// One of the nine cells, numbered 1 to 9 row by row from the top left.
struct Cell {
  int number;

  [[nodiscard]] static constexpr Cell at(int row, int column) { return {3 * row + column + 1}; }
  [[nodiscard]] constexpr std::size_t index() const { return static_cast<std::size_t>(number - 1); }
  [[nodiscard]] constexpr int row() const { return (number - 1) / 3; }
  [[nodiscard]] constexpr int column() const { return (number - 1) % 3; }
  constexpr auto operator<=>(const Cell&) const = default;
};

constexpr std::array<Cell, 9> kCells{{{1}, {2}, {3}, {4}, {5}, {6}, {7}, {8}, {9}}};

/// A set of cells, iterated in rising order.
class CellSet {
 public:
  struct Iterator {
    unsigned rest;
    constexpr Cell operator*() const { return {std::countr_zero(rest) + 1}; }
    constexpr void operator++() { rest &= rest - 1; }
    constexpr bool operator==(const Iterator&) const = default;
  };

  constexpr CellSet() = default;
  /// Makes a set from a mask in which bit 0 is cell 1.
  constexpr explicit CellSet(unsigned bits) : bits_(static_cast<std::uint16_t>(bits & 0777U)) {}

  [[nodiscard]] constexpr unsigned bits() const { return bits_; }
  [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
  [[nodiscard]] constexpr int size() const { return std::popcount(bits_); }
  [[nodiscard]] constexpr bool contains(Cell cell) const { return ((bits() >> cell.index()) & 1U) != 0; }
  [[nodiscard]] constexpr CellSet with(Cell cell) const { return CellSet(bits() | 1U << cell.index()); }
  [[nodiscard]] constexpr CellSet without(Cell cell) const { return CellSet(bits() & ~(1U << cell.index())); }
  /// Returns the cell that has `rank` lower cells in the set, so 0 gives the lowest. `rank` must be below size().
  [[nodiscard]] constexpr Cell nth(int rank) const {
    Iterator cell = begin();
    while (rank-- > 0) ++cell;
    return *cell;
  }
  [[nodiscard]] constexpr Iterator begin() const { return {bits_}; }
  [[nodiscard]] constexpr Iterator end() const { return {0}; }

  constexpr CellSet operator&(CellSet other) const { return CellSet(bits() & other.bits()); }
  constexpr CellSet operator|(CellSet other) const { return CellSet(bits() | other.bits()); }
  constexpr CellSet operator~() const { return CellSet(~bits()); }
  constexpr bool operator==(const CellSet&) const = default;

 private:
  std::uint16_t bits_ = 0;
};

/// A board holds any arrangement of pieces, legal or not. It is small enough to pass by value.
class Board {
 public:
  constexpr Board() = default;

  /// Reads a board as people type it: either letter case; `.`, `-` or `_` for empty; rows parted by `/`, `|`, commas
  /// or spaces, or not at all. Throws `bad_board`.
  [[nodiscard]] static Board parse(std::string_view typed);

  /// The cells that hold `piece`, which may be kEmpty.
  [[nodiscard]] constexpr CellSet cells(Piece piece) const {
    if (piece == Piece::kEmpty) return ~(visitor_ | robot_);
    return piece == Piece::kRobot ? robot_ : visitor_;
  }
  [[nodiscard]] constexpr Piece at(Cell cell) const {
    if (robot_.contains(cell)) return Piece::kRobot;
    return visitor_.contains(cell) ? Piece::kVisitor : Piece::kEmpty;
  }
  [[nodiscard]] constexpr Board with(Cell cell, Piece piece) const {
    return {piece == Piece::kVisitor ? visitor_.with(cell) : visitor_.without(cell),
            piece == Piece::kRobot ? robot_.with(cell) : robot_.without(cell)};
  }
  /// Returns the board as the other side sees it, with X and O exchanged.
  [[nodiscard]] constexpr Board swapped() const { return {robot_, visitor_}; }

  /// Returns the board as nine characters, row by row.
  [[nodiscard]] std::string text() const;

  constexpr bool operator==(const Board&) const = default;

 private:
  constexpr Board(CellSet visitor, CellSet robot) : visitor_(visitor), robot_(robot) {}

  CellSet visitor_;
  CellSet robot_;
};

/// Names the cells for a message, as in "cell 3" or "cells 3 and 5".
[[nodiscard]] std::string cells_in_words(CellSet cells);

}  // namespace ttt::game
