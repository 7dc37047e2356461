-- Ladybird: she walks straight on, round and round the cube. Twist the berries into her path before the time is up.
--
-- One module has her at a time. To hand her over, it stops showing her and offers her to the next, under a number that
-- rises with each hand-over. A twist may cut the offer or its receipt, so the offer is repeated until the receipt
-- comes. A module takes her only under a number that it has not seen, so a repeated offer cannot double her.

local OFFER, RECEIPT = 1, 2 -- These are the tags of the messages.
local OFFER_FORMAT = "I4BBBI2" -- An offer holds its number, her display, her heading, and the berries and ticks left.
local SIDES = { "top", "right", "bottom", "left" }
local HEADING_FROM = { bottom = 1, left = 2, top = 3, right = 4 }
local FORWARD = { { 0, -1 }, { 1, 0 }, { 0, 1 }, { -1, 0 } }
local STEP, REACH, SIZE = 15, 150, 120 -- She walks from REACH before a display's middle to REACH beyond it.
local BERRIES = math.min(2 + cube.level, 12)
local SECONDS = 60 + 15 * BERRIES

-- The pictures.

local function ladybird_picture(turns, stride)
  local drawing = { width = SIZE, height = SIZE, turns = turns }
  local function add(shape) table.insert(drawing, shape) end
  add { "disc", 60, 70, 44, colour = "#00000028" }
  for _, way in ipairs { -1, 1 } do
    for leg = -1, 1 do
      local swing = 7 * stride * way * (leg == 0 and -1 or 1)
      local y = 68 + 20 * leg
      add { "line", 60, 68, 60 + 42 * way, y + swing / 2, 60 + 52 * way, y + 8 * leg + swing, width = 5, colour = "#1c1418" }
    end
    add { "line", 60 + 6 * way, 22, 60 + 13 * way, 9, 60 + 22 * way, 6, width = 4, colour = "#1c1418" }
  end
  add { "disc", 60, 34, 21, colour = "#1c1418" }
  add { "disc", 60, 70, 39, colour = "#1c1418" }
  add { "disc", 60, 70, 36, colour = "#ee2f3a" }
  add { "line", 60, 34, 60, 106, width = 3, colour = "#1c1418" }
  for _, way in ipairs { -1, 1 } do
    add { "disc", 60 + 10 * way, 23, 6, colour = "white" }
    add { "disc", 60 + 10 * way, 21, 3, colour = "#1c1418" }
    for _, spot in ipairs { { 14, 54, 6 }, { 23, 73, 7 }, { 12, 90, 6 } } do
      add { "disc", 60 + spot[1] * way, spot[2], spot[3], colour = "#1c1418" }
    end
  end
  return cube.picture(drawing)
end

local function lawn_picture()
  local drawing = {}
  for _ = 1, 9 do
    local x, y = math.random(20, 220), math.random(30, 225)
    table.insert(drawing, { "line", x - 8, y - 12, x, y, x + 1, y - 17, x, y, x + 9, y - 11, colour = "#ffffff2c" })
  end
  local x, y = 120 + 82 * (2 * math.random(0, 1) - 1), 120 + 82 * (2 * math.random(0, 1) - 1)
  for petal = 1, 6 do
    table.insert(drawing, { "disc", x + 10 * math.cos(petal * math.pi / 3), y + 10 * math.sin(petal * math.pi / 3), 6 })
  end
  table.insert(drawing, { "disc", x, y, 6, colour = "yellow" })
  return cube.picture(drawing)
end

local berry = cube.picture {
  { "disc", 120, 120, 78, colour = "#fff7c040" },
  { "disc", 120, 120, 62, colour = "#fff7c060" },
  { "line", 120, 104, 128, 80, 150, 72, width = 14, colour = "#14532d" },
  { "disc", 96, 112, 28, colour = "#2a1f6b" },
  { "disc", 144, 116, 28, colour = "#2a1f6b" },
  { "disc", 96, 112, 24, colour = "#5b4be0" },
  { "disc", 144, 116, 24, colour = "#5b4be0" },
  { "disc", 118, 146, 28, colour = "#2a1f6b" },
  { "disc", 118, 146, 24, colour = "#7564f5" },
  { "disc", 88, 103, 6, colour = "#ffffffb0" },
  { "disc", 137, 107, 6, colour = "#ffffffb0" },
  { "disc", 110, 137, 6, colour = "#ffffffb0" },
}

local walking, lawns = {}, {}
for heading = 1, 4 do walking[heading] = { [0] = ladybird_picture(heading - 1, 1), ladybird_picture(heading - 1, -1) } end
for number = 0, 4 do lawns[number] = lawn_picture() end

-- What this module knows.

local her = nil -- While she is here, this has her face, heading and distance, and the berries and ticks left.
local offers = {} -- These are the offers whose receipts have not come.
local latest = 0 -- This is the number of the latest hand-over to or from this module.
local has_berry = {}
local clock_runs = false

local function draw(face)
  cube.fill(face, ({ [0] = "#4caf50", "#43a047", "#5cb85c" })[face])
  cube.draw(face, lawns[(3 * cube.module + face) % 5])
  if has_berry[face] then cube.draw(face, berry) end
  if not her or her.face ~= face then return end
  local forward, corner = FORWARD[her.heading], 120 - SIZE / 2
  local picture = walking[her.heading][her.distance // STEP % 2]
  cube.draw(face, picture, corner + forward[1] * her.distance, corner + forward[2] * her.distance)
end

local function show_counts()
  cube.count("berries", her.berries)
  cube.count("seconds", (her.ticks + 9) // 10)
end

-- Every module draws the same random numbers. No berry lies in row 3 of the net, where she starts.
function on_start()
  local squares = {}
  for x = 0, 7 do
    for y = 0, 5 do
      if y == 2 or (y ~= 3 and x // 2 == 1) then table.insert(squares, math.random(#squares + 1), 6 * x + y) end
    end
  end
  if cube.module == 0 then
    her = { face = 0, heading = 4, distance = 0, berries = BERRIES, ticks = 10 * SECONDS }
    show_counts()
  end
  for face = 0, 2 do
    local x, y = cube.place(face)
    for number = 1, BERRIES do has_berry[face] = has_berry[face] or squares[number] == 6 * x + y end
    draw(face)
  end
end

function on_twist() clock_runs = true end

local function leave_display()
  local module, face, side = cube.across(her.face, SIDES[her.heading])
  if module == cube.module then
    her.face, her.heading, her.distance = face, HEADING_FROM[side], -REACH + STEP
  elseif module then
    latest = latest + 1
    local value = string.pack(OFFER_FORMAT, latest, face, HEADING_FROM[side], her.berries, her.ticks)
    table.insert(offers, { number = latest, to = module, value = value })
    her = nil
  elseif not cube.twisting then
    -- The module ahead has stopped, so she turns back.
    her.heading, her.distance = (her.heading + 1) % 4 + 1, -her.distance
  end
end

local function walk()
  if clock_runs and her.berries > 0 and her.ticks > 0 then
    her.ticks = her.ticks - 1
    if her.ticks % 10 == 0 then show_counts() end
    if her.ticks == 0 then cube.lose() end
  end
  if her.distance >= REACH then return leave_display() end
  her.distance = her.distance + STEP
  if her.distance == 0 and has_berry[her.face] and her.ticks > 0 then
    has_berry[her.face], her.berries = false, her.berries - 1
    show_counts()
    if her.berries == 0 then cube.win() end
  end
end

function on_tick()
  if her then
    local face = her.face
    walk()
    draw(face)
    if her and her.face ~= face then draw(her.face) end
  end
  for _, offer in ipairs(offers) do cube.send(offer.to, OFFER, offer.value) end
end

function on_message(from, tag, value)
  local number = string.unpack("I4", value)
  if tag == RECEIPT then
    for at = #offers, 1, -1 do
      if offers[at].number == number then table.remove(offers, at) end
    end
    return
  end
  cube.send(from, RECEIPT, string.pack("I4", number))
  if number <= latest then return end
  her = { distance = -REACH + STEP }
  latest, her.face, her.heading, her.berries, her.ticks = string.unpack(OFFER_FORMAT, value)
  draw(her.face)
end
