-- Pipes: twist the cube until no end of a pipe leaks.
--
-- Each module knows only its own pipes. After a twist it tells its neighbours where they end, and counts its own leaks
-- from what they tell it. The referee adds up the eight counts.

local REFEREE = 0
local ENDS, LEAKS, SEALED = 1, 2, 3 -- These are the tags of the messages.
local SIDES = { "top", "right", "bottom", "left" }
local BIT = { top = 8, right = 4, bottom = 2, left = 1 }
local MOUTH = { top = { 120, 0 }, right = { 240, 120 }, bottom = { 120, 240 }, left = { 0, 120 } }
-- A bend is a quarter of a circle round the corner between its two ends.
local BENDS = { [12] = { 240, 0, 90 }, [6] = { 240, 240, 180 }, [3] = { 0, 240, 270 }, [9] = { 0, 0, 0 } }
local WALLS = { "#8a4b16", "#17557d", "#7d2438", "#1d6348", "#7a6a14", "#4d3a8c" }

-- The pictures.

local function pipe_picture(ends, water, shine)
  local drawing, bend = {}, BENDS[ends]
  local straight = ends == 5 or ends == 10
  for _, x in ipairs { 20, 220 } do
    for _, y in ipairs { 20, 220 } do table.insert(drawing, { "disc", x, y, 5, colour = "#ffffff30" }) end
  end
  local layers = { { 84, "#00000038" }, { 70, "#10202e" }, { 62, "#d5e1ea" }, { 44, water }, { 12, shine } }
  for _, layer in ipairs(layers) do
    local width, colour = layer[1], layer[2]
    if bend then
      table.insert(drawing, { "arc", bend[1], bend[2], 120, bend[3], bend[3] + 90, width = width, colour = colour })
    elseif ends ~= 0 then
      for _, side in ipairs(SIDES) do
        local x, y = table.unpack(MOUTH[side])
        if ends & BIT[side] ~= 0 then table.insert(drawing, { "line", 120, 120, x, y, width = width, colour = colour }) end
      end
      if not straight then table.insert(drawing, { "disc", 120, 120, width / 2 + 16, colour = colour }) end
    end
  end
  return cube.picture(drawing)
end

local function coupling_picture(turns)
  return cube.picture {
    turns = turns,
    { "box", 74, 0, 92, 20, colour = "#10202e" },
    { "box", 78, 0, 84, 16, colour = "#f2b84b" },
    { "box", 78, 11, 84, 5, colour = "#c48a24" },
  }
end

local function leak_picture(turns, phase)
  local drawing = {
    turns = turns,
    { "box", 74, 0, 92, 20, colour = "#10202e" },
    { "box", 78, 0, 84, 16, colour = "#ff4d5e" },
  }
  for jet = 0, 5 do
    local angle = math.rad(jet < 3 and 10 + 20 * jet or 170 - 20 * (jet - 3))
    local from = jet < 3 and 158 or 82
    for drop = 0, 2 do
      local reach = 10 + 22 * drop + 5.5 * ((phase + jet) % 4)
      local x, y = from + reach * math.cos(angle), 8 + reach * math.sin(angle)
      table.insert(drawing, { "disc", x, y, 8 - reach / 14, colour = drop == 0 and "#ffffff" or "#a8e8ff" })
    end
  end
  return cube.picture(drawing)
end

local plain, golden, couplings, sprays = {}, {}, {}, {}
for ends = 0, 15 do
  plain[ends] = pipe_picture(ends, "#1fa8f0", "#8fdcff")
  golden[ends] = pipe_picture(ends, "#ffc22e", "#fff3b8")
end
for number, side in ipairs(SIDES) do
  couplings[side], sprays[side] = coupling_picture(number - 1), {}
  for phase = 0, 3 do sprays[side][phase] = leak_picture(number - 1, phase) end
end

-- What this module knows.

local ends = {} -- ends[module][face] has a bit for each side at which a pipe ends.
local walls = {} -- Each display keeps the colour of its side of the solved cube.
local leaking = { [0] = 0, 0, 0 }
local counts = {} -- Only the referee fills this in.
local twists, ticks, sealed = 0, 0, false

local function draw(face)
  local own = ends[cube.module][face]
  cube.fill(face, walls[face])
  cube.draw(face, (sealed and golden or plain)[own])
  for _, side in ipairs(SIDES) do
    if leaking[face] & BIT[side] ~= 0 then
      cube.draw(face, sprays[side][ticks % 4])
    elseif own & BIT[side] ~= 0 then
      cube.draw(face, couplings[side])
    end
  end
end

local function draw_all()
  for face = 0, 2 do draw(face) end
end

-- The cube is still solved here. Every module draws the same random numbers, so two that share a border agree on
-- whether a pipe crosses it.
function on_start()
  local crossed, own = {}, {}
  for border = 0, 24 * 16 do crossed[border] = math.random() < 0.5 end
  local function border(module, face, side) return (3 * module + face) * 16 + BIT[side] end
  for face = 0, 2 do
    own[face] = 0
    for _, side in ipairs(SIDES) do
      local shared = math.min(border(cube.module, face, side), border(cube.across(face, side)))
      if crossed[shared] then own[face] = own[face] | BIT[side] end
    end
    local x, y = cube.place(face)
    walls[face] = WALLS[y < 2 and 5 or y > 3 and 6 or x // 2 + 1]
  end
  ends[cube.module] = own
  cube.scramble(math.min(cube.level, 14))
end

function on_twist()
  local own = ends[cube.module]
  twists, counts, ends = twists + 1, {}, { [cube.module] = own }
  for _, neighbour in ipairs(cube.neighbours()) do
    cube.send(neighbour, ENDS, string.pack("I4BBB", twists, own[0], own[1], own[2]))
  end
end

local function referee(module, count)
  counts[module] = count
  local total = 0
  for each = 0, 7 do
    if not counts[each] then return end
    total = total + counts[each]
  end
  cube.count("leaks", total)
  if total > 0 then return end
  cube.win()
  cube.send_all(SEALED)
  on_message(cube.module, SEALED)
end

local function find_leaks()
  for _, neighbour in ipairs(cube.neighbours()) do
    if not ends[neighbour] then return end
  end
  local count = 0
  for face = 0, 2 do
    leaking[face] = 0
    for _, side in ipairs(SIDES) do
      local module, its_face, its_side = cube.across(face, side)
      local met = module and ends[module][its_face] & BIT[its_side] ~= 0
      if ends[cube.module][face] & BIT[side] ~= 0 and not met then
        leaking[face], count = leaking[face] | BIT[side], count + 1
      end
    end
  end
  draw_all()
  if cube.module == REFEREE then return referee(REFEREE, count) end
  cube.send(REFEREE, LEAKS, string.pack("I4B", twists, count))
end

function on_message(from, tag, value)
  if tag == SEALED then
    sealed = true
    return draw_all()
  end
  -- News from before the latest twist is out of date.
  if cube.twisting or string.unpack("I4", value) ~= twists then return end
  if tag == ENDS then
    ends[from] = { [0] = value:byte(5), value:byte(6), value:byte(7) }
    find_leaks()
  elseif tag == LEAKS then
    referee(from, value:byte(5))
  end
end

function on_tick()
  ticks = ticks + 1
  for face = 0, 2 do
    if leaking[face] ~= 0 then draw(face) end
  end
end
