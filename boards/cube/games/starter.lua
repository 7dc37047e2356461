-- A game for the twisting cube: bring the mouse next to the cheese.
--
-- Each of the cube's eight modules runs this file by itself. cube.module, from 0 to 7, says which one this is. A module
-- has three displays, 0, 1 and 2, of 240 by 240 pixels. It knows about the others only what they tell it.

local MOUSE, CHEESE = 0, 7
local SNIFF = 1 -- A message has a number as its tag.
local COLOURS = { [0] = "pink", "green", "blue", "purple", "orange", "red", "brown", "black" }

-- Make each picture once, up here. x runs to the right and y downwards. The shapes are:
--   { "disc", x, y, radius }           { "box", x, y, width, height }      { "polygon", x, y, x, y, x, y }
--   { "line", x, y, x, y, width = 4 }  { "arc", x, y, radius, from_degrees, to_degrees, width = 4 }
local mouse = cube.picture {
  { "disc", 70, 75, 38, colour = "grey" },
  { "disc", 170, 75, 38, colour = "grey" },
  { "disc", 120, 135, 62, colour = "grey" },
  { "disc", 98, 125, 8, colour = "black" },
  { "disc", 142, 125, 8, colour = "black" },
  { "arc", 120, 140, 30, 30, 150, width = 6, colour = "black" },
}
local cheese = cube.picture {
  { "polygon", 35, 175, 205, 175, 205, 60, colour = "yellow" },
  { "disc", 170, 125, 14, colour = "orange" },
  { "disc", 125, 152, 10, colour = "orange" },
}

local ticks = 0

-- This runs once, when the game begins.
function on_start()
  for face = 0, 2 do
    cube.fill(face, COLOURS[cube.module])
    if cube.module == CHEESE then cube.draw(face, cheese, 0, 0) end
  end
end

-- This runs ten times a second. What is drawn stays until something is drawn over it.
function on_tick()
  ticks = ticks + 1
  if cube.module ~= MOUSE then return end
  for face = 0, 2 do
    cube.fill(face, COLOURS[MOUSE])
    cube.draw(face, mouse, 0, 8 * math.sin(ticks / 2))
  end
end

-- This runs after each twist, when the module has found its three new neighbours.
function on_twist()
  if cube.module ~= MOUSE then return end
  for _, neighbour in ipairs(cube.neighbours()) do
    cube.send(neighbour, SNIFF, "Any cheese?")
  end
end

-- This runs when a message arrives from another module.
function on_message(from, tag, value)
  if tag == SNIFF and cube.module == CHEESE then
    print("Module", from, "asks:", value)
    cube.win()
  end
end
