# A tic-tac-toe strategy. You are O.
# Find out how it can be beaten:  ttt audit --strategy THIS-FILE
#
# board is nine characters, row by row, such as "X...O...X". The cells are    1 2 3
# numbered as on the right, so cell 1 is board[0].                            4 5 6
#                                                                             7 8 9
# These are ready to use:
#   empty_cells(board)          the empty cells, such as [2, 3, 4, 6, 7, 8]
#   at(board, cell)             "X", "O" or "."
#   place(board, cell, "O")     a new board with one more piece
#   winner(board)               "X", "O" or None
#   winning_cells(board, "X")   the cells where X would make three in a row
#   LINES                       the eight lines: (1, 2, 3), (4, 5, 6) and so on
# print() shows you what is going on.

import random


def choose(board):
    """Return a cell from 1 to 9. After a comma you may add your reason."""
    for cell in winning_cells(board, "O"):
        return cell, "three in a row"

    # What if X is about to win?

    if at(board, 5) == ".":
        return 5, "the centre is free"
    return random.choice(empty_cells(board))
