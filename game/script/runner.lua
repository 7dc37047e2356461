-- Runs a pupil's choose(board) for ttt. scripts.cpp describes the lines that the two exchange, and lua_sandbox.cpp
-- gives the four functions below. The libraries for files, processes, modules and debugging were never opened.
local receive, write, current_line, returning_line = ...

local load, xpcall, tostring, tonumber, type = load, xpcall, tostring, tonumber, type
local concat, pack, seed, tointeger = table.concat, table.pack, math.randomseed, math.tointeger
local find, gmatch, gsub, match, sub = string.find, string.gmatch, string.gsub, string.match, string.sub

_G.dofile, _G.loadfile, _G.load, string.dump = nil, nil, nil, nil

local lines = { { 1, 2, 3 }, { 4, 5, 6 }, { 7, 8, 9 }, { 1, 4, 7 }, { 2, 5, 8 }, { 3, 6, 9 }, { 1, 5, 9 }, { 3, 5, 7 } }
LINES = {}
for i, line in ipairs(lines) do LINES[i] = { table.unpack(line) } end

function print(...)
  local words = pack(...)
  for i = 1, words.n do words[i] = tostring(words[i]) end
  write(2, concat(words, " ") .. "\n")
end

local function check(cell)
  if type(cell) ~= "number" or cell < 1 or cell > 9 then
    error("there is no cell " .. tostring(cell) .. "; cells are numbered 1 to 9", 0)
  end
end

function at(board, cell)
  check(cell)
  return sub(board, cell, cell)
end

function place(board, cell, piece)
  check(cell)
  return sub(board, 1, cell - 1) .. (piece or "O") .. sub(board, cell + 1)
end

function empty_cells(board)
  local cells = {}
  for cell = 1, 9 do
    if sub(board, cell, cell) == "." then cells[#cells + 1] = cell end
  end
  return cells
end

function winner(board)
  local pieces = { string.byte(board, 1, 9) }
  for _, line in ipairs(lines) do
    local first = pieces[line[1]]
    if first ~= 46 and first == pieces[line[2]] and first == pieces[line[3]] then return string.char(first) end -- 46 is "."
  end
  return nil
end

-- The pupil may well write functions of these names.
local place, empty_cells, winner = place, empty_cells, winner

function winning_cells(board, piece)
  piece = piece or "O"
  local cells = {}
  for _, cell in ipairs(empty_cells(board)) do
    if winner(place(board, cell, piece)) == piece then cells[#cells + 1] = cell end
  end
  return cells
end

local function reply(kind, line, text)
  write(1, kind .. " " .. line .. (text and " " .. gsub(sub(text, 1, 400), "%c", " ") or "") .. "\n")
end

local unread = ""

local function read(size)
  while #unread < size do unread = unread .. receive() end
  local text = sub(unread, 1, size)
  unread = sub(unread, size + 1)
  return text
end

local function read_line()
  while not find(unread, "\n") do unread = unread .. receive() end
  return read(find(unread, "\n"))
end

local failed_line = 0

local function note_line(problem)
  failed_line = current_line()
  return problem
end

-- Like pcall, but a failure is reported.
local function attempt(action, argument)
  local done, first, second = xpcall(action, note_line, argument)
  if not done then
    local message = type(first) == "string" and first or "it raised a " .. type(first) .. " as an error"
    reply("error", failed_line, (gsub(message, "^%a+:%d+: ", "")))
  end
  return done, first, second
end

local function move(choose, board)
  returning_line()
  local done, answer, reason = attempt(choose, board)
  if not done then return false end
  local cell = tointeger(tonumber(answer) or 0.5)
  if cell and cell >= 1 and sub(board, cell, cell) == "." then
    reply("move", 0, cell .. " " .. ((type(reason) == "string" or type(reason) == "number") and reason or ""))
    return true
  elseif cell then
    reply("illegal", returning_line(), tostring(cell))
  else
    local shown = type(answer) == "string" and '"' .. sub(answer, 1, 60) .. '"'
    reply("answer", returning_line(), shown or type(answer) == "table" and "a table" or tostring(answer))
  end
end

reply("ready", 0)
local source = gsub(read(tonumber(read_line())), "^#![^\n]*", "")
local chunk, problem = load(source, "=pupil", "t")
if not chunk then
  local line, message = match(problem, "^pupil:(%d+): (.*)")
  return reply("syntax", line or 0, "syntax error: " .. (message or problem))
end
seed(0)
if not attempt(chunk) then return end
local choose = rawget(_ENV, "choose")
reply(type(choose) == "function" and "loaded" or "missing", 0)

while true do
  for board, number in gmatch(read_line(), "(%S+) (%d+)") do
    seed(tonumber(number))
    if not move(choose, board) then break end
  end
end
