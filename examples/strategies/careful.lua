-- Win, block, take the centre, or else the lowest empty cell.
function choose(board)
  local win, block = winning_cells(board, "O")[1], winning_cells(board, "X")[1]
  if win then return win, "win" end
  if block then return block, "block" end
  if at(board, 5) == "." then return 5, "centre" end
  return empty_cells(board)[1], "any"
end
