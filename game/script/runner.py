"""Runs a pupil's choose(board) for ttt. scripts.cpp describes the lines that the two exchange."""

import sys

if sys.path and not sys.path[0]:
    del sys.path[0]  # A pupil's random.py in the current folder must not stand in for Python's.

import operator
import os
import random
import signal
import types

FILE = sys.argv[1]
LINES = ((1, 2, 3), (4, 5, 6), (7, 8, 9), (1, 4, 7), (2, 5, 8), (3, 6, 9), (1, 5, 9), (3, 5, 7))


def at(board, cell):
    if not 1 <= cell <= 9:
        raise ValueError(f"there is no cell {cell}; cells are numbered 1 to 9")
    return board[cell - 1]


def empty_cells(board):
    return [cell for cell, piece in enumerate(board, 1) if piece == "."]


def place(board, cell, piece="O"):
    at(board, cell)
    return board[: cell - 1] + piece + board[cell:]


def winner(board):
    for a, b, c in LINES:
        if board[a - 1] == board[b - 1] == board[c - 1] != ".":
            return board[a - 1]
    return None


def winning_cells(board, piece="O"):
    cells = set()
    for a, b, c in LINES:
        line = board[a - 1] + board[b - 1] + board[c - 1]
        if "." in line and line.count(piece) == 2:
            cells.add((a, b, c)[line.index(".")])
    return sorted(cells)


HELPERS = {"LINES": LINES, **{f.__name__: f for f in (at, empty_cells, place, winner, winning_cells)}}

# The pupil gets no input, and whatever they print goes to standard error.
requests = os.fdopen(os.dup(0), "rb")
replies = os.dup(1)
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)


def reply(kind, line=0, text=""):
    text = " ".join(text[:400].split())
    os.write(replies, f"{kind} {line or 0} {text}\n".encode(errors="replace"))


def is_pupils(frame):
    return frame.f_code.co_filename == FILE


def on_alarm(_number, frame):
    while frame and not is_pupils(frame):
        frame = frame.f_back
    # The jump that closes a loop may belong to no line.
    reply("timeout", frame and (frame.f_lineno or frame.f_code.co_firstlineno))
    os._exit(1)


def report(error):
    line, trace = 0, error.__traceback__
    while trace:
        if is_pupils(trace.tb_frame):
            line = trace.tb_lineno
        trace = trace.tb_next
    if isinstance(error, SyntaxError) and not line:
        reply("syntax", error.lineno, f"{type(error).__name__}: {error.msg}")
    else:
        reply("memory" if isinstance(error, MemoryError) else "error", line, f"{type(error).__name__}: {error}")


def new_module(name):
    module = sys.modules[name] = types.ModuleType(name)
    vars(module).update(HELPERS)
    return module


def load(source):
    new_module("ttt")
    module = new_module("__strategy__")
    module.__file__ = FILE
    sys.argv = [FILE]
    sys.path.append(os.path.dirname(os.path.abspath(FILE)))
    random.seed(0)
    exec(compile(source, FILE, "exec"), vars(module))
    return getattr(module, "choose", None)


def call(choose, board):
    """The answer, and the line that returned it."""
    frames = []

    def note_first_frame(frame, _event, _argument):
        if is_pupils(frame):
            frames.append(frame)
            sys.setprofile(None)

    sys.setprofile(note_first_frame)
    try:
        return choose(board), frames and frames[0].f_lineno
    finally:
        sys.setprofile(None)


def as_cell(value):
    if isinstance(value, float) and value.is_integer() or isinstance(value, str) and value.strip().isdecimal():
        return int(value)
    return operator.index(value) if hasattr(value, "__index__") and not isinstance(value, bool) else None


def move(choose, board):
    answer, line = call(choose, board)
    is_pair = isinstance(answer, (tuple, list)) and len(answer) == 2 and isinstance(answer[1], (str, type(None)))
    value, reason = answer if is_pair else (answer, None)
    cell = as_cell(value)
    if cell is None:
        reply("answer", line, repr(answer)[:60])
    else:
        reply("move", line, f"{cell} {reason or ''}")


def main():
    signal.signal(signal.SIGALRM, on_alarm)
    reply("ready")
    source = requests.read(int(requests.readline())).decode(errors="replace")
    try:
        choose = load(source)
    except BaseException as error:
        return report(error)
    reply("loaded" if callable(choose) else "missing")
    for request in requests:
        board, seed = request.decode().split()
        random.seed(int(seed))
        try:
            move(choose, board)
        except BaseException as error:
            report(error)


main()
