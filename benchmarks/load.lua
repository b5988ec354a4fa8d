-- Drives wrk: `wrk -t1 -s load.lua URL -- WORK TABLES_FILE`.
-- Each line of the file is a table: its game's folder, then each player's id and token.
-- A table has one move in flight at a time; the echoed X-Request-Id says whose answer has come.

local tables, ready, first, last, reads, turn = {}, {}, 1, 0, {}, 0
local plan

-- More tables than this take turns, a blackjack round each. Played all at once, they would wait until their clocks ran out.
local AT_ONCE = 50

local function next_table()
  turn = turn % #tables + 1
  return tables[turn]
end

local function get(at, seat, action)
  local player = at.players[seat]
  return "GET /v1/player/" .. player.id .. at.folder .. action .. " HTTP/1.1\r\nHost: localhost\r\n"
    .. "Authorization: Bearer " .. player.token .. "\r\nX-Request-Id: " .. at.number .. "\r\n\r\n"
end

local function number(body, key)
  local _, stop = body:find('"' .. key .. '":', 1, true)
  return stop and tonumber(body:match("^%d+", stop + 1))
end

local plans = {}

-- Five bets, then each player stands or doubles.
function plans.blackjack(at)
  at.step = at.step % 10 + 1
  if at.step <= 5 then return at.step, "bet/10" end
  return at.step - 5, math.random() < 0.7 and "stand" or "double"
end

-- Each player bets, then the shooter rolls.
local CRAPS_BETS = { "field", "place&number=6", "place&number=8", "hard&number=10", "anyCraps" }
function plans.craps(at, body)
  local shooter = at.seats[number(body, "Shooter")]
  if not shooter then return 1, "refresh" end
  at.step = at.step % 6 + 1
  if at.step == 6 then return shooter, "roll" end
  local point = number(body, "Point")
  if at.step == shooter and not point then return shooter, "bet/10?on=pass" end
  return at.step, "bet/6?on=" .. (point and math.random() < 0.3 and "come" or CRAPS_BETS[math.random(#CRAPS_BETS)])
end

-- Whoever is to act folds, raises or calls.
function plans.poker(at, body)
  if not body:find('"ToAct"', 1, true) then return 1, "refresh" end
  local seat, luck = at.seats[number(body, "ToAct")], math.random()
  if not seat then return 1, "deal" end
  if luck < 0.25 then return seat, "fold" end
  return seat, luck < 0.35 and "raise/" .. number(body, "CurrentBet") * 2 + 2 or "call"
end

local function queue(at, body)
  last = last + 1
  ready[last] = get(at, plan(at, body))
end

function init(args)
  plan = plans[args[1]]
  for line in io.lines(args[2]) do
    local at = { number = #tables + 1, folder = line:match("^%S+"), players = {}, seats = {}, step = 0 }
    for id, token in line:gmatch(" (%d+) (%S+)") do
      table.insert(at.players, { id = id, token = token })
      at.seats[tonumber(id)] = #at.players
      if not plan then table.insert(reads, get(at, #at.players, args[1])) end
    end
    tables[at.number] = at
  end
  if not plan then
    response = nil
    return
  end
  math.randomseed(os.time())
  turn = math.random(#tables)
  for _ = 1, math.min(#tables, AT_ONCE) do queue(next_table(), "") end
end

function request()
  if not plan then
    turn = turn % #reads + 1
    return reads[turn]
  end
  local next = ready[first]
  ready[first], first = nil, first + 1
  return next
end

function response(status, headers, body)
  local at = tables[tonumber(headers["x-request-id"])]
  queue(#tables > AT_ONCE and at.step == 10 and next_table() or at, body)
end
