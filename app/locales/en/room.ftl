## Changing a lobby

done = Done
lobby-change = Change
lobby-changed = The host has changed this. { $changes }
terms-title = Change the game
terms-about = Your guests will see what you have changed.
lobby-unused = Not in the game
lobby-take = Play as { $colour }
lobby-add-seat = Add a seat ({ $colour })
lobby-close-seat = Take the seat ({ $colour }) out of the game
lobby-watch = Give up my seat and watch
lobby-sit = Play in the next game
lobby-queue = Wait for a seat
lobby-listed = List on this network
swap-with = Swap seats with { $name }
swap-waiting = You have asked { $name } to swap.
swap-asked = { $name } ({ $colour }) would like to swap seats with you.
swap-accept = Accept
swap-decline = No, thanks
swap-declined = The answer is no: you keep your seat.
withdraw = Never mind
companion-add = Add somebody at this screen
companion-about = You take turns here, and each of you has a seat and a score.
rename = Change my name
rename-about = Friends know you by your key, whatever your name. It is { $fingerprint }.
remove-title = Remove { $name }?
remove-about = They cannot come back to this room, unless you undo it.
remove-yes = Remove
removed = You have removed { $name }.
removed-undo = Undo
room = Room
part-host = Host
part-watching = Watching
part-waiting = Waiting for a seat
part-ready = Wants a rematch
part-gone = Has left the room
leave-room = Leave the room?
leave-relaying = This computer keeps { $names } connected. If you leave, they may be unable to play on.
leave-party = The party is not over, and its next rounds would be dealt without you.
leave-anyway = Leave anyway
leave-room-stay = Stay
introduce-title = Before you start
introduce-about = What should the others call you?

## Between games

back-to-lobby = Back to the room
watch-game = Watch the game
rematch-asked =
    { $count ->
       *[other] { $names } would like a rematch.
    }
rematch-waiting = Waiting for { $names } to agree.
rematch-mine = You have asked for a rematch.
rematch-open-seat = A seat is empty, so the rematch waits for somebody to take it.
rematch-computer = Let the computer play
lobby-still-playing =
    { $count ->
        [1] { $names } is still playing.
       *[other] { $names } are still playing.
    }
lobby-away = Waiting for { $names } to come back.
lobby-late = The game did not start, because no answer came from { $names }.
lobby-no-host = Somebody else is about to become the host.
start-without = Start without them…
start-without-title = Start without them?
start-without-table = The computer will play this game in place of { $names }, and it will count in the score.
start-without-party = This round will be dealt without { $names }, who will get no points for it.
start-without-yes = Start anyway
left-out-started = Play began without you.
left-out-late = Your device did not answer in time, so play began without you.
left-out-next = You have a seat in the next game.
left-out-full = Every seat is taken. You get the first that becomes free.
left-out-companion = Somebody at this screen has no seat, and gets the first that becomes free.
outage-brief = Connecting to the room…
outage-everybody = Nobody in the room can be reached. Your own connection may be down. You keep your place.
outage-own = If they are there, check your own connection.
outage-host = { $name }, the host, cannot be reached. If that lasts, somebody else takes over.
take-over = Become the host
host-left = The host has left, and the room goes on with a new one.
port-lost = Another program has port { $port }, so any phones in this room cannot come back. Close that program, and start Cavalcade again.
score-evening = Games won
score-two = Games won: { $first } to { $second }
score-summary = Games won: { $wins }
score-unfinished = { $count } unfinished
new-score = Start a new score
new-score-title = Start a new score?
new-score-about = Everybody starts again from nothing, and is told so. The games so far stay in History.
new-score-yes = Start again
new-score-begun = A new score begins. The last one is in History.
score-wins = won { $wins } of { $games }
scoreboard = Full-screen scoreboard
scoreboard-code = Room code { $code }
scoreboard-line = { $rank }: { $name }, with { $points }

## Kept rooms

keep-room = Keep this room
keep-rename = Rename this room
keep-name = Name of the room
keep-about = With a name, it stays on the home screen of everybody here.
keep-done = This room is on your home screen. Next time, whoever comes first opens it.
kept-enter = Go in
kept-forget = Forget { $name }
kept-forget-about = It goes from your home screen only. You can come back with its code, { $code }.
kept-forget-yes = Forget it
kept-not-forgotten = The room’s file could not be deleted. { $cause }
saved-party = Party, round { $round } of { $rounds }
saved-room-alone = Your room, { $date }
saved-room-others = { $count } others
saved-room-return = Go back
saved-room-forget = Forget this room
saved-room-title = Forget this room?
saved-room-about = You will need its code to come back. Its games stay in History.
saved-room-keep = Keep it
room-damaged = This saved room is damaged, or needs a newer Cavalcade. The file is kept.

## A party

party = Party
party-title = A party of five to sixteen
party-about = Everybody joins with one code. Each round deals you to tables of three and four, and the leaders meet in the last.
party-rounds = Rounds
party-open = Open the party
party-yours = Your party
party-theirs = { $name }’s party
party-scoring = Rounds: { $rounds }. A game gives 6 points for first place, and none for last.
party-ahead =
    { $rounds ->
        [1] One round to play
       *[other] { $rounds } rounds to play
    }
party-round = Round { $round } of { $rounds }
party-after = After round { $round } of { $rounds }
party-final = Final standings
party-standings = Standings
party-table = Table { $number }
party-watch = Watch
party-watch-next = Watch another table
party-finished = Over
party-deal = Deal round { $round }
party-dealing = Dealing the tables…
party-sit = Play the next round
party-count =
    { $count ->
        [0] Nobody has come yet.
        [1] One person is here.
       *[other] { $count } people are here.
    }
party-waiting = Waiting for { $name } to deal.
party-playing =
    { $tables ->
        [1] One table is still playing.
       *[other] { $tables } tables are playing.
    }
party-close = Close the round
party-close-title = Close this round?
party-close-about = The games that are still being played stop now. Each player gets the points that their position was worth.
round-closed = The host has closed the round, so your game stops here. It counts as it stands.
add-round = Add a round
party-over = The party is over.
party-won = The party is over. First place: { $names }!
evening-over = The last game is over.
evening-won = The last game is over. First place: { $names }!

## Why a click did nothing

reason-not-in-room = You are no longer in the room.
reason-not-host = Only the host can do that.
reason-among-strangers = A quick match cannot be changed.
reason-at-party = That cannot be done at a party.
reason-no-rounds-planned = This room does not play a set number of rounds.
reason-rounds-planned = Here only the games of a round are played.
reason-party-full = A party has places for { $places } people.
reason-no-rounds-left = No round is left to play.
reason-too-many-rounds = No more rounds can be added.
reason-game-on = A game is still being played.
reason-no-game-on = That game is no longer being played.
reason-no-game-yet = No game has been played yet.
reason-dealing = The next game is already starting.
reason-somebody-awaited = Somebody with a seat is away, or still playing.
reason-too-few-people = A round needs people at two screens or more.
reason-no-seat = You have no seat in that game.
reason-seat-taken = Somebody has just taken that seat.
reason-unplayable = No game could be played with those seats and rules.
reason-names = Each person at a screen needs a name of their own.
reason-no-such-person = That person is no longer here.
reason-host-is-there = The host is back.
reason-nobody-missing = The table is no longer waiting for anybody.

## Friends

friend =
    { $games ->
        [1] Played once, { $ahead } to { $behind }
       *[other] Played { $games } times, { $ahead } to { $behind }
    }
friend-renamed = Known to you as { $name }
friend-namesake = Same name, different key: not the device that you have played before.
friend-namesake-page = Same name as somebody you have played. This page has a new key in each room, so ask if it is them.
fingerprint = Key { $fingerprint }
link-maker = Made the link that you came by
link-maker-missing = Whoever made your link is not connected to you here, or made it on another day. Check that this is the room you meant.
totals-others = With other people
totals-computer = Against the computer
totals-won = Won { $wins } of { $games }
totals-games =
    { $games ->
        [1] 1 game
       *[other] { $games } games
    }
totals-head-to-head = Head to head, with your score first
totals-games-with = Only the games with { $name }
totals-all-games = All games
history-filter = Find a name or a game
history-no-match = No game matches.
delete = Delete this record
delete-about = It goes from this device for good, and from your totals.
delete-yes = Delete it
delete-failed = The record could not be deleted. { $cause }
records-taken-in = Games from earlier visits ({ $count }) are now in this room’s History, where no other host can read them. Export those that you want to keep.
seeking-no-relay = No relay answers, so only players on this network can be found. Strangers elsewhere are met through a relay, which hides your address from them.
