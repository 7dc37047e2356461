-- Runs a game's script as one module of the cube. modules.cpp describes the packets that are not the kit's own, and
-- game/script/lua_sandbox.hpp the functions below. The module's socket is both its input and its error stream.
local receive, reply, send_packet, current_line, argument = ...

-- The script may replace any global, so the runner keeps its own copies.
local load, xpcall, error, tostring, tonumber, type, select, next, rawget, globals =
  load, xpcall, error, tostring, tonumber, type, select, next, rawget, _G
local pack, unpack, byte, char, sub, match, gsub =
  string.pack, string.unpack, string.byte, string.char, string.sub, string.match, string.gsub
local concat, floor, ceil, abs, min, max = table.concat, math.floor, math.ceil, math.abs, math.min, math.max
local sin, cos, rad, seed_random, sort = math.sin, math.cos, math.rad, math.randomseed, table.sort

_G.dofile, _G.loadfile, _G.load, string.dump = nil, nil, nil, nil

local me, level, seed, source = match(argument, "^(%d+) (%d+) (%d+)\n(.*)")
me, level, seed = tonumber(me), tonumber(level), tonumber(seed)

local FILL, BITMAP, TICK, DETACH, ATTACH, FRAMES, MORE, DONE = 2, 3, 102, 103, 104, 200, 210, 211
local FRAME, GREETING, PICTURE, PRINT, COUNTER, SCRAMBLE, FINISH = 1, 2, 3, 4, 5, 6, 7
local EVERYONE, FIRST_PICTURE = 255, 60000
local MOST_IN_TICK = { drawings = 200, messages = 32, reports = 32, prints = 10 }
local MOST_PICTURES, MOST_SHAPES, MOST_POINTS, LONGEST_VALUE = 128, 100, 1000, 256

local cube = { module = me, level = level, twisting = false }
_G.cube = cube

-- Reports to the emulator.

local items, item_bytes, packets, picture_waits = {}, 0, 0, false

local function report(tag)
  send_packet(char(tag) .. concat(items))
  items, item_bytes, packets, picture_waits = {}, 0, 0, false
  if tag == MORE then receive() end
end

local function add_item(kind, bytes)
  items[#items + 1] = pack("<Bs2", kind, bytes)
  item_bytes = item_bytes + #bytes + 3
  if item_bytes > 4096 then report(MORE) end
end

local spent = {}

local function within_limit(what)
  spent[what] = (spent[what] or 0) + 1
  return spent[what] <= MOST_IN_TICK[what]
end

local function spend(what)
  if not within_limit(what) then error("a module may make " .. MOST_IN_TICK[what] .. " " .. what .. " in one tick", 0) end
end

-- Checking what the script passes.

local function describe(value)
  if type(value) == "string" then return '"' .. sub(value, 1, 40) .. '"' end
  return (type(value) == "table" or type(value) == "function") and "a " .. type(value) or tostring(value)
end

local function number(value, what, least, most)
  if type(value) == "number" and value >= least and value <= most then return value end
  error(what .. " must be a number from " .. least .. " to " .. most .. ", not " .. describe(value), 0)
end

local function whole(value, what, least, most)
  if number(value, what, least, most) == floor(value) then return floor(value) end
  error(what .. " must be a whole number, not " .. describe(value), 0)
end

local COLOURS = {
  black = "#000000", white = "#ffffff", grey = "#8a94a0", red = "#e5383b", orange = "#fb8b24", yellow = "#ffd23f",
  green = "#38b000", blue = "#2f7de1", purple = "#8e44d0", pink = "#ff7eb6", brown = "#8b5a2b",
}

local function colour_of(colour)
  local digits = type(colour) == "string" and match(COLOURS[colour] or colour, "^#(%x+)$")
  if not digits or (#digits ~= 6 and #digits ~= 8) then
    local names = {}
    for name in next, COLOURS do names[#names + 1] = name end
    sort(names)
    error(describe(colour) .. ' is not a colour; write one like "#ff8800", or one of ' .. concat(names, ", "), 0)
  end
  local value = tonumber(sub(digits .. "ff", 1, 8), 16)
  return value >> 24, value >> 16 & 255, value >> 8 & 255, value & 255
end

-- Pictures. Each kind of shape becomes a line through points, or with a width of 0 the area within them.

local SHAPES = {
  disc = { 3, function(n) return 2 * n[3], { n[1], n[2] } end },
  box = { 4, function(n) return 0, { n[1], n[2], n[1] + n[3], n[2], n[1] + n[3], n[2] + n[4], n[1], n[2] + n[4] } end },
  line = { 4, function(n, width) return width, n end, more = true },
  polygon = { 6, function(n) return 0, n end, more = true },
  arc = { 5, function(n, width)
    local points, steps = {}, min(max(ceil(abs(n[5] - n[4]) / 7.5), 1), 96)
    for step = 0, steps do
      local angle = rad(n[4] + (n[5] - n[4]) * step / steps)
      points[#points + 1], points[#points + 2] = n[1] + n[3] * cos(angle), n[2] + n[3] * sin(angle)
    end
    return width, points
  end },
}

local function eighths(length) return floor(min(max(length, -4000), 4000) * 8 + 0.5) end

local function outline(shape)
  local kind = type(shape) == "table" and SHAPES[shape[1]]
  if not kind then error('a shape is a list that begins with "disc", "box", "line", "polygon" or "arc"', 0) end
  local numbers = {}
  for at = 2, min(#shape, 203) do numbers[at - 1] = number(shape[at], "each figure of a shape", -1000, 1000) end
  if #numbers ~= kind[1] and not (kind.more and #numbers > kind[1] and #numbers % 2 == 0 and #numbers <= 200) then
    local wanted = kind.more and "from " .. kind[1] // 2 .. " to 100 pairs of x and y" or kind[1] .. " numbers"
    error("the shape " .. describe(shape[1]) .. " takes " .. wanted, 0)
  end
  return kind[2](numbers, number(shape.width or 4, "a line's width", 0.5, 480))
end

local pictures = 0

function cube.picture(drawing)
  if type(drawing) ~= "table" then error("write cube.picture { width = 40, height = 40, SHAPE, SHAPE }", 0) end
  if pictures == MOST_PICTURES then
    error("a module may make " .. MOST_PICTURES .. " pictures; make each once, at the top of the file", 0)
  end
  local width, height = whole(drawing.width or 240, "width", 1, 240), whole(drawing.height or 240, "height", 1, 240)
  local turns = whole(drawing.turns or 0, "turns", -1000, 1000) % 4
  local across, down = width, height
  if turns % 2 == 1 then across, down = height, width end
  local parts = { pack("<I2BBBBBB", current_line() & 65535, across, down, colour_of(drawing.background or "#00000000")) }
  local count = 0
  for at = 1, #drawing do
    local thickness, points = outline(drawing[at])
    count = count + #points // 2
    if at > MOST_SHAPES or count > MOST_POINTS then
      error("a picture may have " .. MOST_SHAPES .. " shapes and " .. MOST_POINTS .. " points", 0)
    end
    parts[#parts + 1] = char(colour_of(drawing[at].colour or drawing[at].color or "white"))
    parts[#parts + 1] = pack("<i2B", eighths(thickness), #points // 2)
    for index = 1, #points, 2 do
      local x, y = points[index], points[index + 1]
      for turn = 1, turns do x, y = (turn % 2 == 1 and height or width) - y, x end
      parts[#parts + 1] = pack("<i2i2", eighths(x), eighths(y))
    end
  end
  pictures, picture_waits = pictures + 1, true
  add_item(PICTURE, concat(parts))
  return FIRST_PICTURE + pictures - 1
end

-- Drawing.

local function face_of(face) return whole(face, "a display of this module", 0, 2) end

local function send_drawing(packet)
  spend("drawings")
  if picture_waits or packets == 24 then report(MORE) end
  packets = packets + 1
  send_packet(packet)
end

function cube.fill(face, colour)
  local red, green, blue = colour_of(colour)
  send_drawing(pack("<BBI2I2I2", FILL, face_of(face), red, green, blue))
end

function cube.draw(face, picture, x, y)
  x, y = floor(number(x or 0, "x", -30000, 30000)), floor(number(y or 0, "y", -30000, 30000))
  send_drawing(pack("<BBI2i2i2", BITMAP, face_of(face), whole(picture, "a picture", 0, 65535), x, y))
end

-- Neighbours. Contact n lies opposite display n. A display's top and left border other modules, and its right and
-- bottom lead round the cube's edge to the module's other displays.

local net, neighbours = nil, {}

function cube.across(face, side)
  face = face_of(face)
  if side == "right" then return me, (face + 2) % 3, "bottom" end
  if side == "bottom" then return me, (face + 1) % 3, "right" end
  if side ~= "top" and side ~= "left" then
    error(describe(side) .. ' is not a side; the sides are "top", "right", "bottom" and "left"', 0)
  end
  local steps = side == "top" and 1 or 2
  local other = neighbours[(face + steps) % 3]
  if other then return other.module, (other.contact + steps) % 3, side == "top" and "left" or "top" end
  return nil
end

function cube.neighbours()
  local modules = {}
  for contact = 0, 2 do modules[#modules + 1] = neighbours[contact] and neighbours[contact].module end
  return modules
end

function cube.place(face)
  face = face_of(face)
  if not net then error("a display has no place before on_start", 0) end
  for square = 0, 47 do
    local module, its_face = byte(net, 2 + 2 * square, 3 + 2 * square)
    local x, y = square // 6, square % 6
    if module == me and its_face == face then return x, y, x % 2 == 0 and 1 + y % 2 or 3 * (y % 2) end
  end
end

-- Messages. A frame is the sender, the receiver and a serial number, and then a tag, a length and a value. A frame for
-- a neighbour goes straight there. Any other goes out at every contact, and each module passes it on once, so that it
-- finds a way round a module that has stopped.

local serial, passed_on = 0, {}

local function short(value) return value < 128 and char(value) or pack(">I2", value | 0x8000) end

local function read_short(bytes, at)
  if byte(bytes, at) < 128 then return byte(bytes, at), at + 1 end
  return unpack(">I2", bytes, at) & 0x7FFF, at + 2
end

local function is_new(from, its_serial)
  local slot = its_serial % 1024 * 8 + from
  if (passed_on[slot] or 0) >= its_serial then return false end
  passed_on[slot] = its_serial
  return true
end

local function pass_on(frame, to, came_by)
  for contact, other in next, neighbours do
    if other.module == to then return add_item(FRAME, char(contact) .. frame) end
  end
  for contact = 0, 2 do
    if contact ~= came_by then add_item(FRAME, char(contact) .. frame) end
  end
end

local function send(to, tag, value)
  tag = whole(tag, "a message's tag", 0, 32767)
  value = type(value) == "number" and tostring(value) or value or ""
  if type(value) ~= "string" or #value > LONGEST_VALUE then
    error("a message's value is a string of up to " .. LONGEST_VALUE .. " bytes; string.pack makes one of numbers", 0)
  end
  if not net then error("a module can send nothing before on_start", 0) end
  spend("messages")
  serial = serial + 1
  is_new(me, serial)
  pass_on(pack("<BBI6", me, to, serial) .. short(tag) .. short(#value) .. value, to)
end

function cube.send(to, tag, value)
  if to == me then error("module " .. me .. " sends to itself; call your function instead", 0) end
  send(whole(to, "the module to send to", 0, 7), tag, value)
end

function cube.send_all(tag, value) send(EVERYONE, tag, value) end

-- The game as the program sees it.

local function tell(kind, bytes)
  spend("reports")
  add_item(kind, bytes)
end

function cube.count(name, value)
  if type(name) ~= "string" then error('a counter has a name, as in cube.count("stars", 3)', 0) end
  tell(COUNTER, pack("<I2", whole(value, "a counter", 0, 65535)) .. sub(name, 1, 24))
end

function cube.scramble(twists) tell(SCRAMBLE, char(whole(twists, "a scramble", 1, 14))) end
function cube.win() tell(FINISH, "\1") end
function cube.lose() tell(FINISH, "\0") end

function print(...)
  if not within_limit("prints") then return end
  local words = { ... }
  for at = 1, select("#", ...) do words[at] = sub(tostring(words[at]), 1, 200) end
  add_item(PRINT, sub(concat(words, " "), 1, 200))
end

-- Running the script.

local function call(handler, ...)
  local found = rawget(globals, handler)
  if found ~= nil then found(...) end
end

local function take_frame(contact, frame)
  local from, to, its_serial, at = unpack("<BBI6", frame)
  if not is_new(from, its_serial) then return end
  if to ~= me then pass_on(frame, to, contact) end
  if to ~= me and to ~= EVERYONE then return end
  local tag, length
  tag, at = read_short(frame, at)
  length, at = read_short(frame, at)
  call("on_message", from, tag, sub(frame, at, at + length - 1))
end

local greeting, started = false, false

-- The first frames after ATTACH are the neighbours' greetings.
local function take_frames(packet)
  local at = 2
  while at <= #packet do
    local contact, frame
    contact, frame, at = unpack("<Bs2", packet, at)
    if greeting then neighbours[contact] = { module = byte(frame, 1), contact = byte(frame, 2) } end
    if not greeting then take_frame(contact, frame) end
  end
  if not greeting then return end
  local handler = started and "on_twist" or "on_start"
  greeting, started, cube.twisting = false, true, false
  call(handler)
end

local function take_packet(packet)
  local tag = byte(packet)
  if tag == TICK then
    spent = {}
    call("on_tick")
  elseif tag == DETACH then
    neighbours, cube.twisting = {}, true
    call("on_detach")
  elseif tag == ATTACH then
    net, neighbours, greeting, spent = packet, {}, true, {}
    for contact = 0, 2 do add_item(GREETING, char(contact, me, contact)) end
  elseif tag == FRAMES then
    take_frames(packet)
  end
end

local function require_handlers()
  local any = false
  for _, name in next, { "on_start", "on_tick", "on_detach", "on_twist", "on_message" } do
    local handler = rawget(globals, name)
    if handler ~= nil and type(handler) ~= "function" then error(name .. " must be a function", 0) end
    any = any or handler ~= nil
  end
  if not any then error("it has no function on_start, on_tick, on_twist or on_message, without the word local", 0) end
end

local chunk, problem = load((gsub(source, "^#![^\n]*", "")), "=pupil", "t")
if not chunk then
  local line, message = match(problem, "^pupil:(%d+): (.*)")
  return reply("syntax", tonumber(line) or 0, message or problem)
end

local failed_line = 0
local _, failure = xpcall(function()
  seed_random(seed)
  chunk()
  require_handlers()
  while true do
    report(DONE)
    take_packet(receive())
  end
end, function(raised)
  failed_line = current_line()
  return raised
end)
report(MORE) -- What it printed just before the error is the best clue to it.
reply("error", failed_line, type(failure) == "string" and gsub(failure, "^%a+:%d+: ", "") or "it raised " .. describe(failure))
