"""Runs a pupil's choose(board), for ttt and for the Workshop in a browser.

As a program, it exchanges the lines that scripts.cpp describes. As a module, it offers answer_table().
This file must stay ASCII, because ttt passes it as an argument, which Python decodes by the locale.
"""

from __future__ import annotations

import sys

if __name__ == "__main__" and sys.path and not sys.path[0]:
    del sys.path[0]  # A pupil's random.py in the current folder must not stand in for Python's.

import builtins
import io
import operator
import os
import random
import time
import types

TYPE_CHECKING = False  # Importing typing would slow every start.
if TYPE_CHECKING:
    import ast
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

MEMORY_LIMIT = 512 * 1024 * 1024
MOST_PRINTED_LINES = 40

# The helpers that every strategy has without an import.

LINES = ((1, 2, 3), (4, 5, 6), (7, 8, 9), (1, 4, 7), (2, 5, 8), (3, 6, 9), (1, 5, 9), (3, 5, 7))


def checked_board(board: Any) -> Any:
    if not hasattr(board, "__len__") or isinstance(board, str) and len(board) == 1:
        raise TypeError(f"{board!r:.40} is not a board; the board comes first, and has nine cells")
    return board


def checked_piece(piece: Any, others: str = "") -> str:
    if isinstance(piece, str) and piece.upper() in ("X", "O", *others):
        return piece.upper()
    zero = " (the letter, not zero)" if piece in ("0", 0) else ""
    raise ValueError(f'there is no piece {piece!r:.40}; the pieces are "X" and "O"{zero}')


def at(board: Any, cell: int) -> Any:
    checked_board(board)
    if not hasattr(cell, "__index__") or not 1 <= cell <= 9:
        raise ValueError(f"there is no cell {cell!r:.40}; cells are numbered 1 to 9")
    return board[cell - 1]


def empty_cells(board: Any) -> list[int]:
    return [cell for cell, piece in enumerate(checked_board(board), 1) if piece == "."]


def place(board: Any, cell: int, piece: str = "O") -> Any:
    at(board, cell)
    text = board if isinstance(board, str) else "".join(board)
    return text[: cell - 1] + checked_piece(piece, ".") + text[cell:]


def winner(board: Any) -> Any:
    checked_board(board)
    for a, b, c in LINES:
        if board[a - 1] == board[b - 1] == board[c - 1] != ".":
            return board[a - 1]
    return None


def winning_cells(board: Any, piece: str = "O") -> list[int]:
    checked_board(board)
    piece = checked_piece(piece)
    cells = set()
    for a, b, c in LINES:
        line = board[a - 1] + board[b - 1] + board[c - 1]
        if "." in line and line.count(piece) == 2:
            cells.add((a, b, c)[line.index(".")])
    return sorted(cells)


HELPERS: dict[str, Any] = {
    "LINES": LINES,
    **{helper.__name__: helper for helper in (at, empty_cells, place, winner, winning_cells)},
}

# What to tell a pupil about a failure.

REMEMBER = (
    "Let it remember what it has worked out: import functools, and put @functools.cache above that function, whose "
    "board must then be a string or a tuple."
)
TOO_MUCH_WORK = "It may only be slow: let its loops do less, and check that none adds to its own list."
NO_INPUT = (
    "A strategy cannot use input(): the robot calls choose(board) and needs only its answer. Remove your own game "
    'loop, or put it under if __name__ == "__main__":'
)
ONE_STRING = 'The board is one string of nine characters, such as "X...O...X". at(board, cell) gives cell 1 to 9.'
OWN_PIECES = 'The board holds only "X", "O" (capital letters) and "." for an empty cell.'
ONE_OF_A_LIST = "That is a list of cells. Take one of them with [0] or random.choice(), after checking that it has any."
HIDDEN_FUNCTION = "A variable may have the name of a function, and so hide it. Give the variable another name."
UNCHANGING = (
    'The board is a string, which cannot be changed. place(board, cell, "O") gives a new board with one more piece, '
    "and to make your move you only return the cell."
)

# Each pattern is sought in the error's text, a newline, and the line at fault. The first that matches gives the hint.
SYNTAX_HINTS = (
    (r"[\u2018-\u201d].*\n", "These are a word processor's curly quotes. Type plain ones, in a code editor."),
    (r"non-printable|invalid character", "That character came with pasted text. Delete it, and type the line again."),
    (r"\n\s*(\{\\rtf|PK\x03|<!DOCTYPE|<html|%PDF)|null bytes", "This is a document. Save the code as plain text."),
    (r"\n\s*```", "Remove the lines of ``` that came with the pasted code."),
    (r"\n\s*(>>>|Python \d)", "This was copied from Python's shell. Keep only the code, without >>> and the answers."),
    (r"^TabError", "Some lines are indented with tabs and some with spaces. Use four spaces for each step."),
    (r"expected an indented block", "After a line that ends in a colon, indent the next by four more spaces."),
    (r"^IndentationError", "Lines that belong together must begin with the same number of spaces."),
    (r"'return' outside function", "Indent this line, so that it is inside def choose(board):"),
    (r"'(break|continue)' (outside|not properly)", "That works only in a loop. To finish, return a cell."),
    (r"\n\s*(else\s+if|elseif|elsif)\b", "Python writes elif."),
    (r"\n\s*elif\s*:", "elif needs a test. For all other cases, write else:"),
    (r"\n\s*return\s*=[^=]", "return takes no =. Write return cell."),
    (r"\n\s*def\s+choose\s*\(\s*[\"\d]", "Write def choose(board): with the word board, and the robot fills it in."),
    (r"\n.*\b(empty|winning) cells?\b", "A name has no spaces. Join its words with _, as in empty_cells."),
    (r"\n\s*else\s+[^:\s]", "else takes no condition. Write elif for another test."),
    (r"\n\s*(function|local|var|let|const)\s|\n.*\b(then|do)\s*$", "That is another language. Python writes "
     "def choose(board): and if x == 1: with the lines below indented, and x = 1 for a new variable."),
    (r"\n\s*(//|--|/\*)", "A comment in Python begins with #."),
    (r"\n\s*(Def|If|Elif|Else|For|While|Return|Import|DEF|IF|ELIF|ELSE|FOR|WHILE|RETURN)\b",
     "Python's own words are in small letters: def, if, else, for, return."),
    (r"\n.*(&&|\|\||!\s*[\w(])", "Python writes and, or and not."),
    (r"\n.*(=>|=<|=!|<>|~=|===)", "The comparisons are ==, !=, <= and >=."),
    (r"\n.*\w(\+\+|--)\s*$", "Python writes n += 1 and n -= 1."),
    (r"Maybe you meant '=='|\n\s*(if|elif|while)\b[^(]*(\([^()]*\)[^(]*)*[^=!<>:]=[^=]",
     "Compare with ==. A single = gives a variable a value."),
    (r"cannot assign to function call", UNCHANGING),
    (r"Missing parentheses in call to 'print'", "Write print(...) with brackets."),
    (r"unterminated|EOL while", "A text needs the same quotation mark at both ends."),
    (r"never closed|unmatched|does not match opening", "Count the brackets: each ( and [ needs its ) and ]."),
    (r"\n.*\{\s*$", "Python has no { } around a block. End the line with a colon, and indent the lines below."),
    (r"\n\s*def\s+\w+\s*(:|\s\w)", "Write def choose(board): with the brackets."),
    (r"expected ':'|\n\s*(def|if|elif|else|for|while)\b[^:]*$", "End this line with a colon."),
    (r"\n\s*(else|elif)\b", "else and elif must line up with their if, with only indented lines between."),
    (r"\n\s*choose\s*\(.*:\s*$", "Begin the line with def."),
    (r"\n.*(==|!=)\s*\.", 'Put the dot in quotes: "."'),
    (r"\n\s*return\s+\S+\s+[\"']", 'Put a comma between the cell and the reason: return 5, "centre"'),
    (r"\n.*\b(and|or)\s*[=!<>]", 'Write both tests in full: at(board, 1) == "X" and at(board, 2) == "X"'),
    (r"\n\s*\d+[.:]?\s+[a-z]", "Remove the line numbers that came with the pasted code."),
    (r"\n\s*(retrun|reutrn|retun|retrn|returm|returns|rerturn|retur|reurn)\b", "Check the spelling of return."),
    (r"\n\s*return\s+[^,]+,\s*[A-Za-z]+ \w[\w ]*$", 'Put the reason in quotes: return 5, "I win"'),
)  # fmt: skip
ERROR_HINTS = (
    (r"'str' object (does not|doesn't) support item", UNCHANGING),
    (r"'str' object has no attribute '(append|remove|pop|insert|copy|sort|reverse|extend)'", UNCHANGING),
    (r"^TypeError: choose\(\) (takes|missing).*\n$", "Write def choose(board): with the board and nothing else."),
    (r"^TypeError: choose\(\) (takes|missing)", "The robot calls choose(board) itself. Remove your own call."),
    (r"\b(at|place|winner|empty_cells|winning_cells)\(\) (takes|missing)|is not a board", "The helpers are "
     "empty_cells(board), at(board, cell), place(board, cell, piece), winner(board) and winning_cells(board, piece)."),
    (r"string indices must be integers.*'tuple'|string index out of range\n.*\]\s*\[", ONE_STRING),
    (r"string index out of range", "board[0] is cell 1 and board[8] is cell 9. at(board, cell) counts from 1."),
    (r"indices must be integers.*'?float", "/ gives a decimal number. Divide with // to get a whole one."),
    (r"string indices must be integers", "`for x in board` gives the pieces, not their numbers. For the numbers of "
     "the empty cells, write `for cell in empty_cells(board)`."),
    (r"there is no cell 0", "It seems to count from 0. The nine cells are range(1, 10)."),
    (r"there is no cell \[|'list' and 'int'|'int' and 'list'", ONE_OF_A_LIST),
    (r"there is no cell '[.XO]'", "That is what lies in a cell. empty_cells(board) gives the cells' numbers."),
    (r"there is no cell '", "Write the cell's number without quotes."),
    (r"empty sequence|list index out of range|empty range|pop from empty|argument is empty",
     "The list is empty on this board, or shorter than that. Check it first, as in `if cells:`"),
    (r"substring not found|is not in list", OWN_PIECES + " Check with `in` before you look for one."),
    (r"^RecursionError", "A function calls itself without end. It must stop when there is a winner or no empty "
     "cell, and each call must get a board with one more piece."),
    (r"^UnboundLocalError.*'(at|place|winner|empty_cells|winning_cells)'", HIDDEN_FUNCTION),
    (r"^UnboundLocalError", "That variable has no value yet on this board. Give it one at the top of the function, "
     "or, if it is set outside the function, name it there after the word global."),
    (r"'(function|builtin_function_or_method|method)'|type 'function'",
     "To use a function, call it with round brackets, as in empty_cells(board)."),
    (r"'str' object is not callable\n.*board\s*\(", "Write at(board, cell), or use square brackets."),
    (r"'module' object is not callable", "Name the function too, as in random.choice(cells)."),
    (r"'(list|tuple)' object is not callable\n.*\w\(\s*-?\d+\s*\)",
     "To take one item of a list, use square brackets, as in cells[0]."),
    (r"\bchoice\(\) takes", "Give it one list, in square brackets: random.choice([1, 3, 7, 9])"),
    (r"\brandint\(\) missing", "To pick from a list, write random.choice(empty_cells(board))."),
    (r"'in <string>' requires", "The board holds pieces, not numbers. To test a cell, write 5 in empty_cells(board)."),
    (r"object is not callable", HIDDEN_FUNCTION),
    (r"'str' object has no attribute", ONE_STRING),
    (r"can only concatenate str|'int' and 'str'|'str' and 'int'",
     'Texts and numbers do not mix. Write str(cell), or f"cell {cell}".'),
    (r"'NoneType'", "Something is None. A function without a return gives None, and so do shuffle(), sort() and "
     "append(), which change their list instead."),
    (r"'int' object is not iterable|cannot be interpreted as an integer",
     "To count, write `for cell in range(1, 10)`."),
    (r"unhashable type: 'list'", "A cache or a dictionary cannot look up a list. Use a string or a tuple."),
    (r"invalid literal for int", OWN_PIECES + " empty_cells(board) gives the cells' numbers."),
    (r"^ModuleNotFoundError.*(tkinter|turtle|pygame)", "A strategy draws nothing: it only returns a cell."),
    (r"^ModuleNotFoundError", "Check the spelling, in small letters. The helpers need no import."),
    (r"^ImportError.*'ttt'", "The helpers need no import, and the board is given to choose(board)."),
    (r"^SystemExit", "A strategy must not call exit() or quit(). Return a cell instead."),
    (r"^ZeroDivisionError", "Check that the number is not 0 before you divide by it."),
)  # fmt: skip
UNKNOWN_NAMES = {
    **dict.fromkeys(("X", "O"), 'Put a piece in quotes: "X" or "O".'),
    **{word: f"Python writes {word.title()}, with a capital." for word in ("true", "false", "none")},
    **dict.fromkeys(("null", "nil"), "Python writes None."),
    **{word: f"Put `import {word}` at the top." for word in ("random", "math", "time", "copy", "functools", "sys")},
    **{word: f"Put `from random import {word}` at the top." for word in ("choice", "randint", "randrange", "shuffle")},
    **{word: f"Put `from functools import {word}` at the top." for word in ("cache", "lru_cache")},
    "empty": 'An empty cell holds ".", in quotes.',
    "end": "Python has no end. A block ends where its indentation does.",
    "board": "board exists only in a function that is given it. Write def choose(board): and pass board on to your "
    "other functions.",
}


def describe(answer: Any) -> str:
    """Shows an answer without an address in memory, which would differ from run to run."""
    shown = repr(answer)
    return f"a {type(answer).__name__}" if " at 0x" in shown else shown[:60]


class Teacher:
    """Finds the slip behind a failure. It imports what it needs late, so that a working strategy starts sooner."""

    def __init__(self, source: str) -> None:
        self.source, self.lines = source, source.split("\n")
        self.asked_for_input = False
        self.parsed: list[ast.AST] | None = None

    def refuse_input(self, _prompt: object = "") -> str:
        self.asked_for_input = True
        raise EOFError("input() has nobody to ask")

    def line(self, number: int) -> str:
        return self.lines[number - 1][:300] if 0 < number <= len(self.lines) else ""

    def nodes(self, *kinds: str) -> list[Any]:
        """Returns the parts of the program that are of the named classes of the module ast."""
        import ast

        if self.parsed is None:
            self.parsed = list(ast.walk(ast.parse(self.source)))
        return [node for node in self.parsed if type(node).__name__ in kinds]

    def first_hint(self, hints: Iterable[tuple[str, str]], text: str, line: int) -> str:
        import re

        code = re.sub(r"\"[^\"]*\"|'[^']*'", '""', self.line(line)).split("#")[0]
        evidence = f"{one_line(text)}\n{code}"
        return next((hint for pattern, hint in hints if re.search(pattern, evidence)), "")

    def notes(self, code: types.CodeType) -> list[str]:
        """Returns a warning for each slip that raises no error."""
        names = [part.co_name for part in code.co_consts if isinstance(part, types.CodeType)]
        notes = ["Note: there are two functions choose. Only the last counts."] if names.count("choose") > 1 else []
        return notes + [f"Note on line {line}: {note}" for line, note in (self.idle_tests() + self.half_tests())[:5]]

    def half_tests(self) -> list[tuple[int, str]]:
        """Finds tests such as `piece == "X" or "O"`."""
        if not any(f" or {start}" in self.source for start in "'\"123456789"):
            return []
        return [
            (test.lineno, 'this test is always true. Each side of or needs its own ==, as in a == "X" or a == "O".')
            for test in self.nodes("BoolOp")
            if [type(part).__name__ for part in (test.op, *test.values[:2])] == ["Or", "Compare", "Constant"]
            and test.values[1].value
        ]

    def idle_tests(self) -> list[tuple[int, str]]:
        """Finds comparisons of a cell with what it never holds."""
        suspects = [quote + text + quote for quote in "'\"" for text in ("x", "o", "0", " ", "", "-", "_")]
        if "==" not in self.source or not any(suspect in self.source.replace('"""', "") for suspect in suspects):
            return []
        import ast

        chooses = [node for node in self.nodes("FunctionDef") if node.name == "choose" and node.args.args]
        found = []
        for choose in chooses[-1:]:
            board, parts = choose.args.args[0].arg, list(ast.walk(choose))
            if any(isinstance(n, ast.Name) and n.id == board and isinstance(n.ctx, ast.Store) for n in parts):
                continue  # The pupil has made a board of their own.
            for test in parts:
                if isinstance(test, ast.Compare) and isinstance(test.ops[0], (ast.Eq, ast.NotEq)):
                    cell, value = ast.unparse(test.left), getattr(test.comparators[0], "value", None)
                    plain = cell.startswith((f"{board}[", f"at({board},")) and cell[-2:] != "()" and ":" not in cell
                    if plain and repr(value) in suspects:
                        found.append((test.lineno, f'a cell is never "{value}". {OWN_PIECES}'))
        return sorted(set(found))

    def on_syntax(self, text: str, line: int) -> str:
        before_any_function = "def " not in "".join(self.lines[:line]) and "def choose" in self.source
        if "unexpected indent" in text and before_any_function and self.line(line).split()[:1] in (["for"], ["if"]):
            return "These lines belong inside the function: move them below the line def choose(board):"
        return self.first_hint(SYNTAX_HINTS, text, line)

    def on_missing(self) -> tuple[int, str, str]:
        """Returns the line, the text and the hint for a file without choose()."""
        import difflib

        functions = {node.name: node for node in self.nodes("FunctionDef")}
        if "choose" in functions and functions["choose"].col_offset > 0:
            return functions["choose"].lineno, "", "Move def choose(board): to the left edge, outside any other block."
        if "choose" in functions:
            return 0, "", "A variable called choose has replaced the function. Give the variable another name."
        if not functions:
            return 0, "", "Begin with the line def choose(board): and indent your code below it."
        close = [name for name in functions if difflib.get_close_matches(name.lower(), ["choose"])]
        if close or len(functions) == 1:
            name = (close or list(functions))[0]
            return functions[name].lineno, "", f"Rename {name} to choose, in small letters."
        return 0, "", "Add def choose(board): and let it call your other functions."

    def on_error(self, error: BaseException, text: str, line: int, names: dict[str, Any]) -> str:
        if isinstance(error, EOFError):
            return NO_INPUT
        if "sys.stdin" in self.source and "def choose" not in self.source:
            return "A .py strategy gets its board in def choose(board): and reads no input. A program needs exec:."
        unknown = getattr(error, "name", None)
        if type(error) is NameError and unknown:
            if self.line(line).split()[:2] == [unknown, "=="]:
                return "== only compares. To give a variable a value, write one =."
            return self.on_unknown_name(unknown, names)
        if isinstance(error, AttributeError) and unknown and (hint := self.on_attribute(unknown, error.obj)):
            return hint
        return self.first_hint(ERROR_HINTS, text, line)

    def on_unknown_name(self, name: str, names: dict[str, Any]) -> str:
        if respelt := [known for known in names if known.lower() == name.lower()]:
            return f"Did you mean {respelt[0]}? Capital and small letters differ."
        if name in UNKNOWN_NAMES:
            return UNKNOWN_NAMES[name]
        if name in ("x", "o"):
            return f'If you mean the piece, put it in quotes: "{name.upper()}". A variable needs a value first.'
        if any(node.name == name and node.col_offset == 0 for node in self.nodes("FunctionDef")):
            return f"{name} is defined further down. Move this line below it."
        known = [*names, "print", "range", "len", "return"]
        return nearest(name, known) or "Give it a value before this line, or put it in quotes if it is a text."

    def on_attribute(self, name: str, owner: Any) -> str:
        if name in HELPERS:
            return f"Write {name}(board, ...), with the board inside the brackets."
        if name in ("length", "size", "len"):
            return "Python writes len(cells)."
        if name in ("push", "add") and isinstance(owner, list):
            return "Python writes cells.append(cell)."
        return nearest(name, dir(owner)) if isinstance(owner, (types.ModuleType, list)) else ""

    def on_answer(self, value: Any, line: int) -> str:
        if value is None:
            return self.on_no_answer(line)
        if isinstance(value, bool):
            return "That says whether, not where. Return the number of the cell."
        if isinstance(value, str):
            if len(value) == 9 and set(value) <= set("XO."):
                return "That is a board. Return only the number of the cell, and the robot places the piece."
            if value in ("X", "O", "."):
                return "That is what lies in a cell. Return the cell's number, such as one of empty_cells(board)."
            return 'Return the number of a cell, without quotes. A reason may follow it: return 5, "centre"'
        if isinstance(value, tuple) and len(value) == 2:
            if isinstance(value[0], str):
                return 'The cell comes first and the reason second: return 5, "centre"'
            return "Return one number. For a row and a column from 0 to 2, it is 3 * row + column + 1."
        if isinstance(value, (list, set, tuple, range)):
            return ONE_OF_A_LIST
        if isinstance(value, float):
            return "A cell is a whole number. Divide with //, or pick one with random.choice(empty_cells(board))."
        if isinstance(value, types.GeneratorType):
            return "Write return, not yield, and return one cell."
        return "To use a function, call it with round brackets, as in best_cell(board)." if callable(value) else ""

    def on_illegal(self, line: int) -> str:
        """failure.cpp has the hints that depend on the board, such as that on counting from 0."""
        words = self.line(line).split()
        if len(words) > 3 and words[0] == "return" and words[1].isdecimal() and words[2] == "or":
            return "or between numbers always gives the first. Test each one: if cell in empty_cells(board):"
        blind = any(call in self.line(line) for call in ("randint(", "randrange(")) and "[" not in self.line(line)
        return "A random number may be no empty cell. Write random.choice(empty_cells(board))." if blind else ""

    def on_no_answer(self, line: int) -> str:
        import ast

        for choose in [node for node in self.nodes("FunctionDef") if node.name == "choose"][-1:]:
            returns = any(isinstance(node, ast.Return) and node.value for node in ast.walk(choose))
            last = self.line(line).strip()
            if last.startswith(("print(", "return print(")) or not returns and "print(" in ast.unparse(choose):
                return "print() only shows something. To answer, `return` the cell: write return cell, not print(cell)."
            if not returns:
                return "choose has no `return`. End it by returning the cell, as in return cell."
            if last.startswith("return ") and last != "return None":
                return "What it returns is None on this board. A function that finds nothing to `return` gives None."
        if self.idle_tests():
            return OWN_PIECES
        return "No `return` gave a cell on this board. End with one that always does: return empty_cells(board)[0]"

    def on_timeout(self, lines: list[int]) -> tuple[int, str, str]:
        """Returns the line, the text and the hint for a strategy that was at `lines`, the innermost first."""
        if self.asked_for_input:
            return lines[0] if lines else 0, "", NO_INPUT
        if lines and "sleep(" in self.line(lines[0]):
            return lines[0], "", "Remove sleep(): the robot is waiting for the answer."
        for line in lines:
            if loops := [loop.lineno for loop in self.nodes("While") if loop.lineno <= line <= loop.end_lineno]:
                return min(loops), "", "Look for a loop that never ends: something in it must change what it tests."
        endless = not lines or self.nodes("While")
        return lines[0] if lines else 0, "", "" if endless else TOO_MUCH_WORK


def nearest(name: str, known: Iterable[str]) -> str:
    import difflib

    spellings = {word.lower(): word for word in known if not word.startswith("_")}
    close = difflib.get_close_matches(name.lower(), spellings, 1, 0.7)
    return f"Did you mean {spellings[close[0]]}?" if close else ""


# Running a strategy.


def one_line(text: str, most_bytes: int = 400) -> str:
    cut = text[:most_bytes].encode(errors="replace")[:most_bytes].decode(errors="ignore")
    return " ".join(cut.split())


class Failure(Exception):
    """A failure of the pupil's file. failure.hpp lists the kinds, and failure.cpp words the whole message."""

    def __init__(self, kind: str, line: int | None = 0, text: str = "", hint: str = "") -> None:
        self.kind, self.line, self.text, self.hint = kind, line or 0, one_line(text), one_line(hint)


class OutOfTime(BaseException):
    """Unwinds a strategy that cannot be sent a signal. `except Exception` does not catch it."""


def as_cell(value: Any) -> int | None:
    if isinstance(value, float) and value.is_integer() or isinstance(value, str) and value.strip().isdecimal():
        return int(value)
    return operator.index(value) if hasattr(type(value), "__index__") and not isinstance(value, bool) else None


def seed_from_the_move(self: Any, a: Any = None, version: int = 2, seed: Any = random.Random.seed) -> None:
    """Stands in for Random.seed(), so that a generator which a pupil leaves unseeded repeats too."""
    seed(self, random.getrandbits(31) if a is None else a, version)


class Script:
    """A pupil's file. load() and move() raise a Failure for whatever goes wrong in it."""

    def __init__(self, name: str, source: str) -> None:
        self.name, self.source = name, source
        self.teacher = Teacher(source)
        self.module = types.ModuleType("__strategy__")
        self.choose: Any = None
        self.first_frame: types.FrameType | None = None

    def load(self, rewrite: Callable[[str], Any] = str, **extras: Any) -> None:
        helpers = sys.modules["ttt"] = types.ModuleType("ttt")
        vars(helpers).update(HELPERS)
        sys.modules["__strategy__"] = self.module
        vars(self.module).update(HELPERS, __file__=self.name, **extras)
        builtins.input = self.teacher.refuse_input
        random.Random.seed = seed_from_the_move  # type: ignore
        random.seed = types.MethodType(seed_from_the_move, random.random.__self__)  # type: ignore[attr-defined]
        random.seed(0)  # type: ignore
        try:
            code = compile(rewrite(self.source), self.name, "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            line, text = getattr(error, "lineno", 0) or 0, f"{type(error).__name__}: {getattr(error, 'msg', error)}"
            raise Failure("syntax", line, text, self.teacher.on_syntax(text, line)) from None
        for note in self.teacher.notes(code):
            print(note, file=sys.stderr)
        try:
            exec(code, vars(self.module))
        except BaseException as error:
            raise self.failure(error) from None
        self.choose = getattr(self.module, "choose", None)
        if not callable(self.choose):
            raise Failure("missing", *self.teacher.on_missing())

    def move(self, board: str, seed: int) -> tuple[int, str]:
        """Returns an empty cell and the reason for it."""
        random.seed(seed)
        self.first_frame = None
        sys.setprofile(self.note_first_frame)
        try:
            answer = self.choose(board)
            sys.setprofile(None)
            pair = isinstance(answer, (tuple, list)) and len(answer) == 2 and isinstance(answer[1], (str, type(None)))
            value, reason = answer if pair else (answer, None)
            cell = as_cell(value)
            if cell is not None and 1 <= cell <= 9 and board[cell - 1] == ".":
                return cell, one_line(reason, 200) if reason else ""
            shown = describe(answer) if cell is None else str(cell)
        except BaseException as error:
            sys.setprofile(None)
            raise self.failure(error) from None
        line = self.returning_line()
        if cell is None:
            raise Failure("answer", line, shown, self.teacher.on_answer(value, line))
        raise Failure("illegal", line, shown, self.teacher.on_illegal(line))

    def note_first_frame(self, frame: types.FrameType, _event: str, _argument: Any) -> None:
        if frame.f_code.co_filename == self.name:
            self.first_frame = frame
            sys.setprofile(None)

    def returning_line(self) -> int:
        return self.first_frame and self.first_frame.f_lineno or 0

    def failure(self, error: BaseException) -> Failure:
        if isinstance(error, OutOfTime):
            return error.args[0]  # type: ignore[no-any-return]
        line, names, trace = 0, {}, error.__traceback__
        while trace:
            if trace.tb_frame.f_code.co_filename == self.name:
                line, frame = trace.tb_lineno, trace.tb_frame
                if not isinstance(error, MemoryError):
                    names = {**frame.f_globals, **frame.f_locals}
            trace = trace.tb_next
        if isinstance(error, MemoryError):
            return Failure("memory", line)
        # Versions of Python differ in what they add to this message.
        said = "maximum recursion depth exceeded" if isinstance(error, RecursionError) else str(error)
        text = f"{type(error).__name__}: {said}" if said else type(error).__name__
        return Failure("error", line, text, self.teacher.on_error(error, text, line, names))

    def too_slow(self, frame: types.FrameType | None) -> Failure:
        """Says where a strategy that has run out of time is, and whether it is searching or stuck."""
        frames = []
        while frame:
            if frame.f_code.co_filename == self.name:
                frames.append(frame)
            frame = frame.f_back
        codes = [frame.f_code for frame in frames]
        searches = [code for code in codes if codes.count(code) > 1 and not code.co_name.startswith("<")]
        if searches:
            return Failure("slow", searches[-1].co_firstlineno, searches[-1].co_name, REMEMBER)
        # The jump that closes a loop may belong to no line.
        return Failure("timeout", *self.teacher.on_timeout([f.f_lineno or f.f_code.co_firstlineno for f in frames]))


# The table of answers, which a browser works out.


def audit_positions() -> list[str]:
    """Returns the 4,520 boards on which O may move, in the order in which an audit asks about them."""
    boards = [""]
    for _ in range(9):
        boards = [board + piece for piece in ".XO" for board in boards]
    playable = (b for b in boards if "." in b and 0 <= b.count("X") - b.count("O") <= 1 and not winner(b))
    return sorted(playable, key=lambda board: -board.count("."))


def seeds_from(state: int) -> Iterator[int]:
    """Yields the seeds that ttt gives a script, from the SplitMix64 of base/random.hpp."""
    mask = 2**64 - 1
    while True:
        state = (state + 0x9E3779B97F4A7C15) & mask
        bits = ((state ^ state >> 30) * 0xBF58476D1CE4E5B9) & mask
        bits = ((bits ^ bits >> 27) * 0x94D049BB133111EB) & mask
        yield (bits ^ bits >> 31) >> 33


class Stopwatch:
    """Enforces the time limit where there are no signals, by a call at the top of each loop and function."""

    def __init__(self, script: Script, limit: float) -> None:
        self.script, self.limit = script, limit
        self.start()

    def start(self) -> None:
        self.deadline = time.monotonic() + self.limit
        self.ticks = 0
        self.failure: Failure | None = None

    def tick(self) -> None:
        # A browser's clock is slow to read, so most ticks skip it.
        self.ticks += 1
        if self.failure or (self.ticks % 16 == 0 and time.monotonic() > self.deadline):
            self.failure = self.failure or self.script.too_slow(sys._getframe(1))
            raise OutOfTime(self.failure)

    def sleep(self, seconds: float, sleep: Callable[[float], None] = time.sleep) -> None:
        left = self.deadline - time.monotonic()
        sleep(min(seconds, max(left, 0)))
        if seconds > left:
            self.failure = self.script.too_slow(sys._getframe(1))
            raise OutOfTime(self.failure)

    def rewrite(self, source: str) -> ast.Module:
        import ast

        tree = ast.parse(source, self.script.name)
        for node in list(ast.walk(tree)):
            if isinstance(node, (ast.While, ast.For, ast.FunctionDef)):
                tick = ast.parse("__tick__()").body[0]
                for part in ast.walk(tick):
                    ast.copy_location(part, node)
                documented = isinstance(node, ast.FunctionDef) and ast.get_docstring(node) is not None
                node.body.insert(int(documented), tick)
        return tree


class Printed(io.TextIOBase):
    """Keeps the start of what a strategy prints."""

    def __init__(self) -> None:
        self.text, self.listening = "", True

    def write(self, text: str) -> int:
        if self.listening:
            self.text += text[:100_000]
            self.listening = len(self.text) < 100_000 and self.text.count("\n") < MOST_PRINTED_LINES
        return len(text)

    def reconfigure(self, **_settings: Any) -> None:
        """Does nothing. Pupils on Windows call it to choose an encoding."""

    def lines(self) -> list[str]:
        lines = self.text.removesuffix("\n").split("\n") if self.text else []
        return [line[:2000].encode(errors="replace").decode() for line in lines[:MOST_PRINTED_LINES]]


class Survey:
    """Asks a script what game/audit.cpp asks it, in the same order and with the same seeds."""

    def __init__(self, script: Script, seed: int, limit: float, on_progress: Callable[[int, str], Any] | None) -> None:
        self.script, self.seeds, self.on_progress = script, seeds_from(seed), on_progress
        self.watch, self.printed = Stopwatch(script, limit), Printed()
        self.answers: dict[str, dict[int, list[Any]]] = {}
        self.errors: dict[tuple[str, int, str, str], list[str]] = {}
        self.stale: dict[str, int] = {}
        self.failed: set[str] = set()
        self.asked, self.board = 0, ""

    def run(self, boards: list[str]) -> None:
        self.script.load(self.watch.rewrite, __tick__=self.watch.tick)
        self.ask(boards)
        if len(boards) == 1:
            return
        for number, board in enumerate(boards):
            if board.count(".") > 1:
                self.ask([board] * (3 if board.count(".") >= 7 else int(number % 8 == 0)))
        if any(len(known) > 1 for known in self.answers.values()):
            while again := [board for board in boards for _ in range(self.still_to_ask(board))]:
                self.ask(again)

    def still_to_ask(self, board: str) -> int:
        if board in self.failed or len(self.answers[board]) == board.count("."):
            return 0
        return max(0, min(4, 16 - self.stale[board]))

    def ask(self, boards: Iterable[str]) -> None:
        for board in boards:
            if board in self.failed:
                continue
            self.board = board
            if self.on_progress:
                self.on_progress(self.asked, board)
            self.asked += 1
            self.watch.start()
            try:
                cell, reason = self.script.move(board, next(self.seeds))
            except Failure as failure:
                if self.watch.failure or failure.kind == "memory":
                    raise self.watch.failure or failure from None
                self.note(failure)
                continue
            if self.watch.failure:
                raise self.watch.failure
            known = self.answers.setdefault(board, {})
            self.stale[board] = self.stale[board] + 1 if cell in known else 0
            known.setdefault(cell, [cell, reason, 0])[2] += 1

    def note(self, failure: Failure) -> None:
        boards = self.errors.setdefault((failure.kind, failure.line, failure.text, failure.hint), [])
        self.printed.listening = False  # An audit ends at its first failure.
        if self.board:
            boards.append(self.board)
            self.failed.add(self.board)
            self.answers.pop(self.board, None)


def answer_table(
    source: str,
    positions: Iterable[str] | None = None,
    *,
    name: str = "strategy.py",
    seed: int = 1,
    time_limit: float = 2.0,
    on_progress: Callable[[int, str], Any] | None = None,
) -> dict[str, Any]:
    """Returns the table of answers that docs/strategies.md describes, ready for json.dumps().

    Without `positions` it has all 4,520, and its audit is the one that `ttt audit --seed SEED` gives the file. A list
    of one board asks for one move, once. No failure of the pupil's is raised: each is in the table's `errors`.

    `time_limit` is in seconds for each move. It cannot interrupt one long operation, such as 9**9**9, so the caller
    needs a watchdog too. `on_progress(moves_so_far, board)` is called before each move.
    """
    source = source.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    survey = Survey(Script(name, source), seed, time_limit, on_progress)
    before = sys.stdin, sys.stdout, sys.stderr, time.sleep, builtins.input
    sys.stdin, sys.stdout, sys.stderr = io.StringIO(), survey.printed, survey.printed  # type: ignore
    time.sleep = survey.watch.sleep  # type: ignore[assignment]
    stopped = False
    try:
        survey.run(audit_positions() if positions is None else list(positions))
    except Failure as failure:
        survey.note(failure)
        stopped = True
    finally:
        sys.stdin, sys.stdout, sys.stderr, time.sleep, builtins.input = before
    return {
        "format": "ttt-answers",
        "version": 1,
        "source": source,
        "time_limit_ms": round(time_limit * 1000),
        "printed": survey.printed.lines(),
        "stopped": stopped,
        "errors": [
            {"kind": kind, "line": line, "text": text, "hint": hint, "boards": boards}
            for (kind, line, text, hint), boards in survey.errors.items()
        ],
        "answers": {board: list(known.values()) for board, known in survey.answers.items()},
    }


# The program that ttt starts.


def is_constant(value: object) -> bool:
    if isinstance(value, (tuple, frozenset)):
        return all(map(is_constant, value))
    return value is None or type(value) in (bool, int, float, str, range)


def stores_nothing(code: types.CodeType) -> bool:
    """Whether some code can change only its own local variables and what they refer to."""
    from opcode import opname

    stores = {"STORE_GLOBAL", "DELETE_GLOBAL", "STORE_ATTR", "DELETE_ATTR", "IMPORT_NAME"}
    back_doors = {"globals", "vars", "getattr", "setattr", "delattr", "open", "exec", "eval"}
    return (
        stores.isdisjoint(opname[operation] for operation in code.co_code[::2])
        and not any(name in back_doors or name.startswith("_") for name in code.co_names)
        and all(stores_nothing(part) for part in code.co_consts if isinstance(part, types.CodeType))
    )


def is_forgetful(names: dict[str, Any]) -> bool:
    """Whether a loaded script plainly has nowhere to remember a move. When in doubt, the answer is no."""

    def holds_nothing(value: Any) -> bool:
        if isinstance(value, types.ModuleType):
            return value.__name__ in ("random", "math", "itertools")
        if isinstance(value, types.FunctionType) and value.__globals__ is names:
            plain = not value.__closure__ and not value.__kwdefaults__ and not vars(value)
            return plain and is_constant(value.__defaults__) and stores_nothing(value.__code__)
        if isinstance(value, (types.MethodType, types.BuiltinMethodType)):
            return value.__self__ is random.random.__self__  # type: ignore[attr-defined]
        return is_constant(value) or any(value is helper for helper in HELPERS.values())

    return all(holds_nothing(value) for name, value in names.items() if name != "__builtins__")


def serve(name: str) -> None:
    import resource
    import signal

    # The pupil gets no input, and whatever they print goes to standard error.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    def reply(text: str) -> None:
        os.write(replies, text.encode() + b"\n")

    def report(failure: Failure) -> None:
        reply(f"{failure.kind} {failure.line} {failure.text}\t{failure.hint}")

    def on_alarm(_number: int, frame: types.FrameType | None) -> None:
        report(script.too_slow(frame))
        os._exit(1)

    if not 0 <= resource.getrlimit(resource.RLIMIT_DATA)[0] < MEMORY_LIMIT:
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT, MEMORY_LIMIT))
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Otherwise NumPy reserves memory for each core.
    sys.argv = [name]
    sys.path.append(os.path.dirname(os.path.abspath(name)))
    reply("ready 0")
    script = Script(name, requests.read(int(requests.readline())).decode(errors="replace"))
    signal.signal(signal.SIGALRM, on_alarm)
    try:
        script.load()
    except Failure as failure:
        return report(failure)
    reply("loaded 0 forgetful" if is_forgetful(vars(script.module)) else "loaded 0")
    for request in requests:
        words = request.decode().split()
        try:
            for board, seed in zip(words[::2], words[1::2]):
                cell, reason = script.move(board, int(seed))
                reply(f"move 0 {cell} {reason}")
        except Failure as failure:
            report(failure)


if __name__ == "__main__":
    serve(sys.argv[1])
