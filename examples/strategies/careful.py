# Win, block, take the centre, or else the lowest empty cell.
def choose(board):
    for cell in winning_cells(board, "O"):
        return cell, "win"
    for cell in winning_cells(board, "X"):
        return cell, "block"
    if at(board, 5) == ".":
        return 5, "centre"
    return empty_cells(board)[0], "any"
