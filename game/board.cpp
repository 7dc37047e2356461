#include "game/board.hpp"

#include <fmt/core.h>

#include <vector>

#include "base/error.hpp"
#include "base/replace.hpp"
#include "base/text.hpp"
#include "game/error_codes.hpp"

namespace ttt::game {
namespace {

/// Undoes what word processors and chat programs make of dots and hyphens.
std::string plain_typing(std::string_view typed) {
  constexpr std::array<std::array<std::string_view, 2>, 6> kForms{
      {{"…", "..."}, {"–", "-"}, {"—", "--"}, {"·", "."}, {"×", "x"}, {"\xC2\xA0", " "}}};
  std::string text = lower(typed);
  for (const auto& [fancy, plain] : kForms) replace_all(text, fancy, plain);
  return text;
}

Error bad_board(std::string_view typed, std::string_view problem) {
  return bad_input(codes::kBadBoard, fmt::format("{} is not a board: {}.", quote(typed), problem),
                   "Give nine cells row by row, X for the visitor, O for the robot and . for empty, as in X.O/.X./...");
}

}  // namespace

Board Board::parse(std::string_view typed) {
  constexpr std::size_t kLongest = 200;
  constexpr std::string_view kSeparators = " \t\r\n/|,;\"'";
  if (typed.size() > kLongest) throw bad_board(typed, "it is far too long");

  std::vector<Piece> pieces;
  for (const char letter : plain_typing(typed)) {
    if (letter == 'x') {
      pieces.push_back(Piece::kVisitor);
    } else if (letter == 'o') {
      pieces.push_back(Piece::kRobot);
    } else if (letter == '.' || letter == '-' || letter == '_') {
      pieces.push_back(Piece::kEmpty);
    } else if (kSeparators.find(letter) == std::string_view::npos) {
      throw bad_board(typed, fmt::format("cell {} is not X, O or empty", pieces.size() + 1));
    }
  }
  if (pieces.size() != kCells.size()) {
    throw bad_board(typed, fmt::format("it has {} cell{}", pieces.size(), pieces.size() == 1 ? "" : "s"));
  }
  Board board;
  for (const Cell cell : kCells) board = board.with(cell, pieces[cell.index()]);
  return board;
}

std::string Board::text() const {
  std::string result;
  for (const Cell cell : kCells) result += static_cast<char>(at(cell));
  return result;
}

std::string cells_in_words(CellSet cells) {
  std::vector<std::string> numbers;
  for (const Cell cell : cells) numbers.push_back(std::to_string(cell.number));
  return (cells.size() == 1 ? "cell " : "cells ") + list_in_words(numbers);
}

}  // namespace ttt::game
