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
lobby-listed = List on this network
swap-with = Swap seats with { $name }
swap-waiting = You have asked { $name } to swap.
swap-asked = { $name } ({ $colour }) would like to swap seats with you.
swap-accept = Accept
rename = Change my name
rename-about = Friends know you by your key, whatever your name. It is { $fingerprint }.
remove-title = Remove { $name }?
remove-about = They cannot come back to this room, unless you undo it.
remove-yes = Remove
removed = You have removed { $name }.
removed-undo = Undo
close-title = Close the room?
close-about = It closes for your guests too, and its code stops working.
close-party-about = Too few people would be left to go on, so the party ends.
close-yes = Close it
your-colour = Your colour: { $colour }
introduce-title = Before you start
introduce-about = What should the others call you?

## Between games

back-to-lobby = Back to the room
score-evening = The score so far
score-wins = won { $wins } of { $games }
scoreboard = Full-screen scoreboard
scoreboard-code = Room code { $code }
scoreboard-empty = The standings come with the first result.
scoreboard-line = { $rank }: { $name }, with { $points }
export-all = Export all the records
export-all-done = The records are saved. “cavalcade standings” works the score out from them.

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

## A party

party = Party
party-title = A party of five to sixteen
party-about = Everybody joins with one code. Each round deals you to tables of three and four, and the leaders meet in the last.
party-rounds = Rounds
party-open = Open the party
party-yours = Your party
party-theirs = { $name }’s party
party-scoring = Rounds: { $rounds }. A game gives you up to one point: the share of the other people at your table whom you finish ahead of.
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
        [1] Only you so far.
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
party-close-about = The party stops waiting for the tables that still play. A game that is not finished gives no points.
party-host-gone = The host has gone, and too few are left to go on.
party-over = The party is over.
party-won = The party is over. First place: { $names }!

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
link-maker-missing = Whoever made your link is not connected to you here. Check that this is the room you meant.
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
totals-everybody = Show everybody
history-filter = Find a name or a game
history-no-match = No game matches.
delete = Delete this record
delete-about = It goes from this device for good, and from your totals.
delete-yes = Delete it
delete-failed = The record could not be deleted. { $cause }
