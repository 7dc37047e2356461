-- Runs a pupil's choose(board) for ttt. scripts.cpp describes the lines that the two exchange, and lua_sandbox.cpp
-- gives the functions below. The libraries for files, processes, modules and debugging were never opened.
local receive, reply, show, current_line, returning_line, find_winner, find_cells = ...

local load, xpcall, tostring, tonumber, type = load, xpcall, tostring, tonumber, type
local error, ipairs, next = error, ipairs, next
local concat, pack, seed, tointeger, min = table.concat, table.pack, math.randomseed, math.tointeger, math.min
local byte, find, gmatch, gsub, lower = string.byte, string.find, string.gmatch, string.gsub, string.lower
local match, sub, globals, rawget = string.match, string.sub, _G, rawget

_G.dofile, _G.loadfile, _G.load, string.dump = nil, nil, nil, nil

-- The helpers that every strategy has.

LINES = { { 1, 2, 3 }, { 4, 5, 6 }, { 7, 8, 9 }, { 1, 4, 7 }, { 2, 5, 8 }, { 3, 6, 9 }, { 1, 5, 9 }, { 3, 5, 7 } }

function print(...)
  local words = pack(...)
  for i = 1, words.n do words[i] = tostring(words[i]) end
  show(concat(words, " ") .. "\n")
end

local function describe(value)
  if type(value) == "string" then return '"' .. sub(value, 1, 60) .. '"' end
  return (type(value) == "table" or type(value) == "function") and "a " .. type(value) or tostring(value)
end

local function no_board(board)
  error(describe(board) .. " is not a board; the board comes first, and is a string of nine cells", 0)
end

local function no_cell(cell) error("there is no cell " .. describe(cell) .. "; cells are numbered 1 to 9", 0) end

local function no_piece(piece)
  local zero = (piece == "0" or piece == 0) and " (the letter, not zero)" or ""
  error("there is no piece " .. describe(piece) .. '; the pieces are "X" and "O"' .. zero, 0)
end

local pieces = { X = "X", x = "X", O = "O", o = "O" }
-- Looking a cell up here is quicker than calling a function to check it.
local whole_cells = { 1, 2, 3, 4, 5, 6, 7, 8, 9 }

function at(board, cell)
  if type(board) ~= "string" then no_board(board) end
  if not whole_cells[cell] then no_cell(cell) end
  return sub(board, cell, cell)
end

function place(board, cell, piece)
  if type(board) ~= "string" then no_board(board) end
  if not whole_cells[cell] then no_cell(cell) end
  piece = piece == "." and piece or pieces[piece or "O"] or no_piece(piece)
  return sub(board, 1, cell - 1) .. piece .. sub(board, cell + 1)
end

function empty_cells(board) return find_cells(board) or no_board(board) end

function winning_cells(board, piece)
  return find_cells(board, pieces[piece or "O"] or no_piece(piece)) or no_board(board)
end

function winner(board)
  if type(board) ~= "string" or pieces[board] then no_board(board) end
  return find_winner(board)
end

-- What to tell a pupil about a failure.

local ONE_STRING = 'The board is a string, so board[n] is always nil. at(board, cell) gives "X", "O" or "."'
local ONE_OF_A_LIST = "That is a list of cells. Take the first with cells[1], after checking that #cells > 0."
local RANDOM_CELL = "For a random cell, write cells[math.random(#cells)]."
local NO_INPUT = "A strategy cannot ask for input or use files: the robot calls choose(board) and needs only its "
  .. "answer. Remove your own game loop, and show things with print()."

-- Each pattern is sought in the error's text, a newline, and the line at fault. The first that matches gives the hint.
local SYNTAX_HINTS = {
  { "\n.*\u{201C}", "These are a word processor's curly quotes. Type plain ones, in a code editor." },
  { "near '<\\%d+>'", "A character here came with pasted text. Delete it, and type the line again." },
  { "\n%s*```", "Remove the lines of ``` that came with the pasted code." },
  { "\n%s*{\\rtf", "This is a document. Save the code as plain text." },
  { "\n%s*def%s", "That is Python. Choose Python, or write function choose(board) and close it with end." },
  { "\n%s*import%s", "That is Python. Lua needs no import. " .. RANDOM_CELL },
  { "\n%s*elif%f[%W]", "Lua writes elseif." },
  { "\n%s*#", "A comment in Lua begins with --." },
  { "\n%s*//", "A comment in Lua begins with --." },
  { "\n.*!=", "Lua writes ~= for not equal." },
  { "near '!'", "Lua writes and, or and not." },
  { "\n.*[&|][&|]", "Lua writes and, or and not." },
  { "\n.*[-+][+=]", "Lua writes n = n + 1." },
  { "'then' expected near '='", "Compare with ==. A single = gives a variable a value." },
  { "\n.*:%s*$", "Lua has no colon here. Write `if ... then` or `for ... do`, and close the block with end." },
  { "'then' expected", "Put then after the condition of an if or elseif." },
  { "'do' expected", "Put do after the head of a for or while." },
  { "near '%['", "A list in Lua has curly brackets: {1, 3, 7, 9}." },
  { "\n%s*%u%l+%s+[%w(]", "Lua's own words are in small letters: function, if, for, return, end." },
  { "'end' expected.*near <eof>",
    "Each function, if, for and while needs its own end. `else if` needs two: write elseif." },
  { "'end' expected",
    "Nothing may follow a return in its block. Perhaps an end, or a comma before the reason, is missing." },
  { "<eof> expected near 'end'", "There is one end too many, here or above." },
  { "unfinished string", "A text needs the same quotation mark at both ends." },
  { "'[)}%]]' expected", "Count the brackets: each (, [ and { needs its partner." },
  { "\n.*=%s*%.", 'Put the dot in quotes: "."' },
}
local ERROR_HINTS = {
  { "index a string value",
    'The board is a string, which cannot be changed. place(board, cell, "O") gives a new board, '
    .. "and to make your move you only return the cell." },
  { "global 'io'", NO_INPUT },
  { "global 'input'", NO_INPUT },
  { "global 'os'", "There is no os here. math.random needs no seed." },
  { "global 'require'", "There is no require here, and the helpers need none." },
  { "global 'random'", RANDOM_CELL },
  { "global 'len'", "Lua writes #cells." },
  { "global 'range'", "Lua writes for cell = 1, 9 do." },
  { "method 'append'", "Lua writes table.insert(cells, cell)." },
  { "field 'append'", "Lua writes table.insert(cells, cell)." },
  { "call a table value.*\n.*%sin%s", "Lua writes for _, cell in ipairs(cells) do." },
  { "call a string value", "Write at(board, cell) to look at a cell." },
  { "table expected, got string", "The board is a string. Go through it with for cell = 1, 9 do and at(board, cell)." },
  { "there is no cell 0", "It seems to count from 0. Lua writes for cell = 1, 9 do." },
  { "there is no cell a table", ONE_OF_A_LIST },
  { "there is no cell nil", "A list begins at cells[1], and may be empty. A misspelt name is nil too." },
  { "'random' %(number expected, got table", RANDOM_CELL },
  { "interval is empty", "The list is empty on this board. Check that #cells > 0 first." },
  { "compare %a+ with table", "To ask whether a list has anything in it, write #cells > 0." },
  { "compare table with", "To ask whether a list has anything in it, write #cells > 0." },
  { "attempt to add a 'string'", 'Lua joins texts with two dots: "cell " .. cell.' },
  { "stack overflow", "A function calls itself without end. It must stop when there is a winner or no empty cell." },
  { "is not a board", "The helpers are empty_cells(board), at(board, cell), place(board, cell, piece), winner(board) "
    .. "and winning_cells(board, piece)." },
  { "a function value", "To use a function, call it with round brackets, as in empty_cells(board)." },
}
local NAME_NOTES = {
  X = 'X without quotes is nil. The piece is "X".',
  O = 'O without quotes is nil. The piece is "O".',
  True = "True is nil. Lua writes true.",
  False = "False is nil. Lua writes false.",
}

local source = ""
local noted, last_note = {}, nil

local function source_line(number)
  for line in gmatch(source, "[^\n]*") do
    if number == 1 then return sub(line, 1, 300) end
    number = number - 1
  end
  return ""
end

local function first_hint(hints, text, line)
  local evidence = sub(text, 1, 400) .. "\n" .. gsub(source_line(line), "%s%-%-.*", "")
  for _, hint in ipairs(hints) do
    if find(evidence, hint[1]) then return hint[2] end
  end
end

-- Warns once of a slip that raises no error.
local function note(text)
  if not text or noted[text] then return end
  noted[text], last_note = true, text
  show("Note on line " .. current_line() .. ": " .. text .. "\n")
end

setmetatable(string, { __index = function(_, key) note(type(key) == "number" and ONE_STRING) end })
setmetatable(_G, { __index = function(_, name) note(NAME_NOTES[name]) end })

local function edit_distance(one, other)
  local row = {}
  for j = 0, #other do row[j] = j end
  for i = 1, #one do
    local diagonal = row[0]
    row[0] = i
    for j = 1, #other do
      diagonal, row[j] = row[j], min(row[j] + 1, row[j - 1] + 1, diagonal + (byte(one, i) == byte(other, j) and 0 or 1))
    end
  end
  return row[#other]
end

local function nearest_global(name)
  local best, least = nil, #name > 4 and 3 or 2
  for known in next, globals do
    local distance = type(known) == "string" and #known < 40 and edit_distance(lower(sub(name, 1, 40)), lower(known))
    if distance and (distance < least or distance == least and best and known < best) then
      best, least = known, distance
    end
  end
  return best
end

local function hint_on_error(text, line)
  local hint, unknown = first_hint(ERROR_HINTS, text, line), match(text, "nil value %(global '([%w_]+)'")
  if hint or not unknown then return hint or last_note end
  if find(source, "function%s+" .. unknown .. "%f[^%w_]") then
    return "Move the function " .. unknown .. " above this line."
  end
  local meant = nearest_global(unknown)
  return meant and "Did you mean " .. meant .. "?"
    or "Nothing has that name here. Check its spelling, and give it a value first."
end

local function hint_on_answer(answer, line)
  if type(answer) == "table" then return ONE_OF_A_LIST .. ' A reason needs no brackets: return 5, "centre"' end
  if type(answer) == "boolean" then return "That says whether, not where. Return the number of the cell." end
  if type(answer) == "function" then
    return "To use a function, call it with round brackets, as in best_cell(board)."
  end
  if type(answer) == "number" then return "A cell is a whole number. Divide with //. " .. RANDOM_CELL end
  if type(answer) == "string" then
    if #answer == 9 and not find(answer, "[^XO.]") then
      return "That is a board. Return only the number of the cell."
    end
    return 'Return the number of a cell. A reason may follow it: return 5, "centre"'
  end
  local last = source_line(line)
  if find(last, "print%s*%(") or find(source, "print%s*%(") and not find(gsub(source, "%-%-[^\n]*", ""), "return") then
    return "print() only shows something. To answer, `return` the cell: write return cell, not print(cell)."
  end
  if find(last, "%[0%]") then return "Lua's lists begin at 1: write cells[1]." end
  if last_note then return last_note end
  if find(last, "return.*%[") then
    return "The list is empty on this board, or shorter than that. Check that #cells > 0."
  end
  if find(last, "return%s+%S") then return "What it returns is nil on this board. A misspelt name is nil too." end
  return "No `return` gave a cell on this board. End with one that always does: return empty_cells(board)[1]"
end

local function hint_on_illegal(line)
  if find(source_line(line), "return%s+math.random") then
    return "A random number may be no empty cell. Take cells = empty_cells(board). " .. RANDOM_CELL
  end
end

local function hint_on_missing()
  if find(source, "local%s+function%s+choose%f[^%w_]") then return "Remove the word local before function choose." end
  if find(source, "function%s+choose%f[^%w_]") then
    return "choose is inside another block, or a variable has taken its name. Look for a missing end above it."
  end
  local meant = nearest_global("choose")
  return meant and "Rename " .. meant .. " to choose, in small letters."
    or "Put your code between function choose(board) and end."
end

-- Running the strategy.

local unread = ""

local function read(size)
  while #unread < size do unread = unread .. receive() end
  local text = sub(unread, 1, size)
  unread = sub(unread, size + 1)
  return text
end

local function read_line()
  while not find(unread, "\n", 1, true) do unread = unread .. receive() end
  return read((find(unread, "\n", 1, true)))
end

local failed_line = 0

local function note_line(problem)
  failed_line = current_line()
  return problem
end

local function report_error(problem)
  local text = type(problem) == "string" and gsub(problem, "^%a+:%d+: ", "")
    or "it raised a " .. type(problem) .. " as an error"
  reply("error", failed_line, text, hint_on_error(text, failed_line))
end

local function report_answer(answer, cell)
  local line = returning_line()
  if cell then return reply("illegal", line, cell, hint_on_illegal(line)) end
  reply("answer", line, describe(answer), hint_on_answer(answer, line))
end

local function answer_each(choose, request)
  for board, number in gmatch(request, "(%S+) (%d+)") do
    seed(tonumber(number))
    local done, answer, reason = xpcall(choose, note_line, board)
    if not done then return report_error(answer) end
    local cell = whole_cells[answer] or tointeger(tonumber(answer) or 0.5)
    if not cell or cell < 1 or sub(board, cell, cell) ~= "." then return report_answer(answer, cell) end
    reply("move 0", cell, reason)
  end
end

reply("ready", 0)
source = gsub(read(tonumber(read_line())), "^#![^\n]*", "")
local chunk, problem = load(source, "=pupil", "t")
if not chunk then
  local line, message = match(problem, "^pupil:(%d+): (.*)")
  line, message = tonumber(line) or 0, message or problem
  return reply("syntax", line, "syntax error: " .. message, first_hint(SYNTAX_HINTS, message, line))
end
seed(0)
local loaded, failure = xpcall(chunk, note_line)
if not loaded then return report_error(failure) end
local choose = rawget(globals, "choose")
if type(choose) ~= "function" then return reply("missing", 0, "", hint_on_missing()) end
reply("loaded", 0)
while true do answer_each(choose, read_line()) end
