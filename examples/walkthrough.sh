#!/bin/sh
# A round of each game with curl and jq, at the server in CROUPIER_URL (default http://localhost:54540).
set -eu
api="${CROUPIER_URL:-http://localhost:54540}"
api="${api%/}/v1"
token=""

# Shows a request, sends it, and leaves the body in $answer. Stops at an error.
post() { send POST "$@"; }
get() { send GET "$@"; }
send() {
    method=$1 path=$2
    shift 2
    printf '\n%s %s\n' "$method" "$path"
    answer=$(curl -sS -X "$method" ${token:+-H "Authorization: Bearer $token"} "$@" "$api$path")
    [ "$(field .status)" = ok ] || { printf '%s\n' "$answer" >&2; exit 1; }
}
field() { printf '%s' "$answer" | jq -cr "$1"; }

echo "# An account"
name="guest-$(date +%s)-$$"
password="Aa1!$(od -An -N12 -tx1 /dev/urandom | tr -d ' ')"
post /register -d "{\"Username\": \"$name\", \"Password\": \"$password\",
                    \"Firstname\": \"Curl\", \"Lastname\": \"Guest\", \"Mail\": \"guest@example.com\"}"
post /login -d "{\"Username\": \"$name\", \"Password\": \"$password\"}"
token=$(field .data.Token)
id=$(field .data.Id)
me="/player/$id"

printf '\n# Blackjack: alone at a table, a bet starts the deal\n'
post "$me/createTable/Walkthrough?seats=1"
post "$me/join/$(field .data.table.Id)"
# With a key, the same request can be sent again and takes effect once. The seed goes into the shuffle.
post "$me/bet/10?seed=$name" -H "Idempotency-Key: first-bet"
get "$me/refresh"
while [ "$(field '.data | .Finished == false and .Players[0].CardValue < 17')" = true ]; do
    post "$me/hit"
    field .data.card
    get "$me/refresh"
done
# Standing is harmless when the hand has ended by itself.
post "$me/stand"
get "$me/refresh"
field '.data | {You: .Players[0].CardValue, Dealer: .Dealer.CardValue, WinMoney: .Players[0].WinMoney}'
get "/rounds/$(field .data.RoundId)"
field .data.round.Proof
post "$me/leave"

printf '\n# Craps: roll until the pass line is decided\n'
post "$me/craps/createTable/Walkthrough?seats=1"
post "$me/craps/join/$(field .data.table.Id)"
post "$me/craps/bet/10?on=pass"
until [ "$(field .data.Finished)" = true ]; do
    post "$me/craps/roll"
    field '.data | {Dice, Point, WinMoney: .Players[0].WinMoney}'
done
post "$me/craps/leave"

printf "\n# Hold'em: call a house bot down\n"
post "$me/poker/createTable/Walkthrough?seats=2&autoDealSeconds=0"
post "$me/poker/join/$(field .data.table.Id)?buyIn=100"
post "$me/poker/addBot?style=caller"
post "$me/poker/deal"
until [ "$(field .data.Finished)" = true ]; do
    if [ "$(field .data.ToAct)" = "$id" ]; then
        post "$me/poker/call"
    else
        # The answer comes as soon as the table changes.
        get "$me/poker/refresh?since=$(field .data.Version)&wait=30"
    fi
done
field '.data | {Board: [.Board[].Code], Players: [.Players[] | {Username, Hand: .Hand.Name, WinMoney}]}'
post "$me/poker/leave"
echo "Balance: $(field .data.player.Balance)"
