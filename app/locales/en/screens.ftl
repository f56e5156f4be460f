## Everywhere

back = Back
close = Close
previous = Previous
next = Next
list-and = { $first } and { $last }
percent = { $percent }%

## Settings

settings = Settings
settings-look = Look and sound
settings-playing = Playing
settings-network = Network
settings-broken =
    The settings file has a mistake, which is skipped. No setting is saved until you mend it and start again.
    { $cause }
settings-unsaved =
    Your settings could not be saved.
    { $cause }
not-started = The game cannot be started. { $cause }
task-failed = Something stopped on an internal error. Your saved games are unharmed: try again.
automatic = Automatic
language = Language
theme = Theme
theme-light = Light
theme-dark = Dark
text-size = Text size
volume = Volume
volume-level = Volume: { $percent }%
speed = Speed
speed-relaxed = Relaxed
speed-normal = Normal
speed-fast = Fast
speed-instant = Instant
auto-move = Auto-move
auto-move-about = When there is only one move, it is played for you.
auto-roll = Auto-roll
auto-roll-about = The dice roll as soon as it is your turn.
click-twice = Click twice to move
click-twice-about = As on a phone, the first click only shows the move.
my-stable-nearest = My stable nearest
my-stable-nearest-about = The board is turned so that your stable is at the bottom left.
reduced-motion = Reduced motion
reduced-motion-about = Nothing tumbles, hops or flies.
meeting-points = Your own meeting point
meeting-points-field = Addresses of the meeting point
meeting-points-about = Paste what “cavalcade relay” prints. Your link brings it to your guests; with the code alone, they need the same one. Left empty, the public ones are used.
meeting-points-used = Addresses in use: { $count }
meeting-points-wrong = This is not a whole address, so it is not saved. One looks like /ip4/…/tcp/4001/p2p/12D3KooW…
stun-servers = Your own STUN server
stun-servers-field = Addresses of the STUN server
stun-servers-about = It lets a browser connect directly to a friend in another home. Left empty, public ones are used.
stun-servers-wrong = This is no host and port, so it is not saved. One looks like stun.example.org:3478
published-page = The page for invitations
published-page-field = Address of the page
published-page-about = Where Cavalcade is published as a web page. Your links then open in any browser.
published-page-wrong = This is not a page’s address, so it is not saved. One looks like https://example.org/cavalcade/
open-rooms = List my rooms on this network
open-rooms-about = Anyone on the same Wi-Fi sees your room and can join it without the code.

## Results and records

rank =
    { $rank ->
        [1] 1st
        [2] 2nd
        [3] 3rd
       *[other] { $rank }th
    }
result-winner = { $name } wins!
result-winners = { $names } win!
result-unfinished = Unfinished game
result-you-resigned = You have resigned
result-resigned = { $name } (resigned)
result-cheated = { $name } (cheated)
result-walked-out = { $name } walked out.
result-by-resignation = Won by resignation.
result-by-cheating = Won because a cheat was put out.
result-nobody = Nobody wins
result-away = { $name } (away)
result-percent = { $percent }%
result-why-away = { $name } was away at the end, and the computer made most of their rolls, so they can neither win nor score.
result-why-resigned = { $name } resigned.
result-why-cheated = { $name } was put out for cheating.
result-by-distance = The horses that came home do not count, so the win goes to whoever else had come furthest.
result-level = Of two who are level, whoever got there first is ahead.
result-by-forfeit = The pair that came home cannot win, so the other pair does.
result-by-partner = { $name } brought every horse home, which wins for the pair.
result-first-home = { $name } had already come home first, and keeps the win.
result-distance = { $percent }% of the way
figures-captures = Captures
figures-sixes = Sixes
figures-count = { $name }: { $count }
figures-time = Time taken
figures-time-since = Time since you came back
figures-time-watched = Time since you began watching
figures-duration = { $minutes } min { $seconds } s
history = History
history-empty = Your finished games will be here.
history-drop = Drop a record or an exported evening on this window to open it.
history-open-file = Open a record…
history-replay = Replay
history-loading = Checking the records…
history-unread = Checking the records… { $count } to go. Your totals come after that.
running-table = Running table
totals-people = People at this screen
totals-rooms = Kept rooms
totals-table-of = The running table of { $name }
totals-evenings =
    { $evenings ->
        [1] 1 evening
       *[other] { $evenings } evenings
    }
totals-more = Show more
evening = An evening with friends
evening-party = A party
evening-open = Standings and games
evening-standings = Standings
evening-round = Round { $round }
evening-points =
    { $points ->
        [1] 1 point
       *[other] { $points } points
    }
evening-abandoned = { $games } unfinished
evening-others = and { $people } more
evening-by-wins = Ranked by games won.
evening-by-points = Ranked by points, then by games won, then by who finished ahead of whom.
evening-missing = Games that were dealt and have no record here: { $games }.
export-evening = Export it all as one file
evening-delete = Delete these games
evening-delete-about = The standings and all their games go from this device for good, and from your totals.
evening-delete-yes = Delete them
record-keep = Keep it in my History
record-kept = It is in your History.
record-not-kept = It could not be kept. { $cause }
record-zip = It is a zip archive. Unzip it, and open what is inside.
date = { $year }-{ $month }-{ $day }, { $time }
export = Export the record
export-done = It is saved as { $path }.
export-failed =
    It could not be saved as { $path }.
    { $cause }
record-kind = Cavalcade record
record-no-dialog = This system has no file dialog. Your records are under { $folder }. The command “cavalcade FILE” opens one.
record-unopened = { $path } cannot be opened. { $cause }
file-gone = It is not there.
file-unreadable = The browser could not read that file.
record-not-one = It is not a Cavalcade record.
record-version = It needs a newer Cavalcade, or it is damaged. Update, and try again.
record-newer = It needs a newer Cavalcade. Update, and try again.
record-damaged = It is damaged or has been altered. Ask a player of that game for another copy.
replay-verified = Every roll, move and signature checks out.
replay-unconfirmed = Won, unconfirmed: not everybody signed the last move.
replay-position = Moment of the game
replay-name = A recorded game
replay-first = The start
replay-last = The end
replay-play = Play
replay-pause = Pause
replay-mistake = A mistake: { $whole }.{ $tenths } points lost.

## Are the dice fair?

fair = Are the dice fair?
fair-how = Nobody holds the dice
fair-together =
    Before the game, each player’s computer wrote a long list of secret numbers and sealed it, like a letter in an envelope. For each roll, everybody shows their next number, and the numbers are mixed to give the dice.
    A number that is not the sealed one is caught at once. So nobody can choose a roll that has your number in it, or know it before you have shown yours.
    Whoever shows last is kept from seeing the roll until somebody else has their number. With a changed program they could look, and walk out instead. That roll is given up, and listed on this page. So are the rolls made without you, which the others could know in advance.
fair-alone =
    Before the game, this computer wrote a long list of secret numbers and sealed it, like a letter in an envelope. Each roll comes from the next number on the list, whoever is rolling and whatever is on the board.
    The computer players never see the list. When you play with friends, each of their computers mixes in a sealed list of its own.
fair-roll = Roll { $number } of { $count }
fair-pick = Roll to check
fair-share = The number from { $name } is the one sealed before the game.
fair-checked = Your computer worked the roll out from that by itself. It checks out.
fair-without = Made without { $names }, for whom nothing proves it fair.
fair-without-you = Made without you, by { $names }. Nothing proves that they did not know it in advance.
fair-gaps = While somebody was missing
fair-absent = Rolls made without { $name }: { $count }.
fair-void = The roll after number { $before } was given up: { $names } went without showing a number, and may have seen it.
fair-show-hashes = Show the hashes
fair-hide-hashes = Hide the hashes
fair-game-id = The game’s id
fair-anchor = { $name }: the seal (the end of a SHA-256 chain)
fair-link = { $name }: link { $number } of that chain
fair-seed = The mix that gave the dice
fair-verify = Anyone can check a whole game from its record, with “cavalcade verify”.
fair-faces = How the faces have fallen
fair-faces-about = With fair dice, each bar ends inside the green band 99 times in 100. With so many bars, one just outside now and then is still luck.
fair-counts = Seen: { $counts }. Luck allows { $low } to { $high }.

## Review

review = Luck or me?
review-working = Going over the game…
review-nothing = No roll was played, so there is nothing to go over.
review-points = { $signed } { $size ->
        [one] point
       *[other] points
    }
review-good-luck = Mostly good luck for { $name }.
review-resigned = Neither luck nor play: { $name } resigned.
review-absent = Neither luck nor play: { $name } was away.
review-expelled = Neither luck nor play: { $name } cheated.
review-board-only = The chances below come from the board alone.
review-bad-luck = Mostly bad luck for { $name }.
review-good-play = Mostly better play by { $name }.
review-own-mistakes = Mostly mistakes by { $name }.
review-others-moves = Mostly the others’ moves against { $name }.
review-worth = The dice were worth { $luck }, own choices { $choices }, and the others’ choices { $others }.
review-chances = Chances of winning
review-rolls = Rolls
review-after = After roll { $roll }:
review-accounts = Luck and choices
review-accounts-about = What moved each player’s chance from start to end, in points. Own choices are measured against the best move.
review-best = Best move: { $best } of { $decisions }
review-start = At the start
review-luck = The dice
review-choices = Own choices
review-others = Others’ choices
review-end = At the end
review-mistakes = The costliest moves
review-no-mistake = No better move was found at any turn.
review-mistake = Roll { $number }, showing { $roll }: { $whole }.{ $tenths } points lost
review-played = Played: { $phrase }
review-better = Better: { $phrase }

## Checking the connection

check = Check my connection
check-title = Your connection
check-running = Checking…
check-running-about = Cavalcade is finding out whether friends in other homes could reach you. It takes up to 15 seconds.
check-again = Check again
check-yes = Friends anywhere can join
check-direct = The code and the link both work, and friends reach you directly.
check-relayed = The code and the link both work. Friends come through a relay, and then connect directly if both routers allow it.
check-relayed-only = The code and the link both work, through a relay. The game may stay on it, and a public relay carries no voice.
check-link = Friends need the link
check-link-about = You can be reached, but with no meeting point the code works only on this network. Send the whole invitation.
check-no = Friends in other homes cannot join
check-nearby = Cavalcade was started with “--network”, which keeps it off the internet. Start it without.
check-point = A meeting point answers.
check-no-point = No meeting point was reached.
check-relay = A relay holds a place for you.
check-no-relay = You have no place at a relay.
check-open = This device can be reached directly.
check-not-open = No direct way in was found, as in most homes.
check-udp = This network lets the quicker kind of traffic (UDP) through.
check-no-udp = This network blocks the quicker kind of traffic (UDP).
