## Home

your-name = Your name
home-name = Start screen. Enter plays against the computer
unnamed = Rider
home-game = Game
home-french = The French game
home-vietnamese = The Vietnamese game
variant-standard = Standard
variant-traditional = Traditional
variant-one-die = One die
variant-two-dice = Two dice
home-players = Players
home-variant = Variant
home-length = Length
seating-opposite = Two players, opposite
seating-side-by-side = Two players, side by side
seating-three = Three players
seating-four = Four players
seating-teams = Two against two
seating-teams-short = 2 v 2
home-computer = The computer’s level
home-rules =
    { $changes ->
        [0] House rules
       *[other] House rules ({ $changes })
    }
length-short = Short
length-full = Full
length-choice = { $name }: { $horses } horses each, about { $length }
play-computer = Play vs computer
invite-friends = Invite friends
join = Join
same-screen = Same screen
quick-match = Quick match
continue = Continue
unfinished-about = With { $names }, { $date }
journal-damaged = This saved game is damaged, or needs a newer Cavalcade. The file is kept.
journal-in-use = This game is open in another Cavalcade window.
discard = Discard this game
discard-title = Discard this game?
discard-about = You will not be able to continue it. What was played stays in History.
discard-keep = Keep it
discard-confirm = Discard
open-room =
    { $free ->
        [one] { $game }, 1 free seat
       *[other] { $game }, { $free } free seats
    }
open-room-join = Sit down
nearby-seeks = Wants to play { $game }
nearby-players = Wants to play { $game } with { $players } players
nearby-full = { $game }, no free seat
nearby-playing = { $game }, under way

## Joining

join-title = Join a room
join-about = Type the code, or paste the link or the whole message that you were sent.
join-name-about = You are invited to a game. What should the others call you?
join-in-program = Open in the installed Cavalcade
join-field = Code or link
join-companion = Their name
join-add-companion = Someone else plays at this screen
join-play = Take a seat
join-watch = Only watch
code-length = A code has ten characters, like 7KQ2M-X9D4T. This one has { $count }: check it.
code-character = A code never contains “{ $character }”: check it.
code-too-long = This text is too long. Paste only the code or the link.
code-missing = There is no code here. It looks like 7KQ2M-X9D4T.
joining = Joining the room
joining-meeting-point = Reaching the network
joining-searching = Finding the room
joining-connecting = Connecting to its players
joining-entering = Asking for a seat
joining-damaged = This link is cut short or damaged.
joining-failed = Could not join
joining-waiting = Waiting for the host
joining-removed = You are out of the room
room-failed = The game cannot go on
advice-meeting-point = Nobody on this network has that room, and no meeting point on the internet answers. Check the code and your connection, or ask for the link.
advice-meeting-point-page = No meeting point on the internet answers. Check your connection, or ask for the link.
advice-searching = No room has this code. Check each character, and that the room is still open. The link works in more places than the code.
advice-connecting = The room was found, but nobody in it can be reached yet. A host on a phone must go back to the game, and you are then let in. Otherwise the room has closed, or a firewall is in the way.
advice-damaged = What is left of the link does not lead to the room. Go back, choose With friends and then Join, and paste all of it.
link-broken = { joining-damaged } { $cause }
advice-entering = Others are here, but the host has not answered yet. A host on a phone must go back to the game. If the host has left a room with players in it, one of them takes over in a moment.
advice-page = Nobody answers in this room. If you typed its code, check each character. If you scanned it, check that you are on the host’s Wi-Fi. Otherwise the room may have closed: ask for a new link.
advice-cannot-host = This page has no meeting point that a browser can reach. Let a friend be the host, or change the meeting point in Settings.
advice-network =
    The network cannot be started. Check that a firewall does not block Cavalcade.
    { $cause }
advice-newer-journal = This game was saved by a newer Cavalcade. Update this one.
advice-crashed = The game stopped on an internal error. What was saved of it can be continued from the home screen.
outdated-us = Another player has a newer Cavalcade. Update yours to play together.
outdated-page = Another player has a newer Cavalcade than this page. Reload it. If that does not help, scan the code on their screen.
outdated-them = Another player has an older Cavalcade. Ask them to update it.
refused-removed = The host has removed you from the room.
refused-crowded = The room has as many people as it can take. Try again later.
refused-rules = The host offered other rules or seats than those you were looking for, so you have left.
refused-identity = Somebody in this room has the same identity as you, as happens when a data folder is copied. Take a new one: your saved games and your history stay.
new-identity = Join with a new identity
try-again = Try again
cancel = Cancel
seeking = Looking for players
seeking-about = Anyone who looks for the same game, with the same rules and number of players, will sit down with you.
strangers = Among more than two strangers, a majority may be one person, who could drop you and play on.
seeking-count =
    { $count ->
        [1] Only you so far
       *[other] { $count } players so far
    }
seeking-others = Others on this network are waiting too
seeking-fill = Fill the seats with the computer

## The lobby

lobby-yours = Your room
lobby-theirs = { $name }’s room
lobby-open = Open seat
lobby-open-about = Waiting for a friend
lobby-pair = { $colours } play together
lobby-give-seat = Give the seat ({ $colour }) to the computer
lobby-open-seat = Open the seat ({ $colour }) to a friend
lobby-start = Start the game
lobby-starting = Starting…
lobby-waiting = Waiting for { $name } to start the game.
lobby-full = Everybody is here.
lobby-computer-fills =
    { $open ->
        [one] The computer will take the open seat.
       *[other] The computer will take the { $open } open seats.
    }
remove = Remove { $name }
invite-code = Room code
invite-code-spelt = Room code: { $letters }
invite-copy = Copy invitation
invite-copied = Copied
invite-more = Invite more
invite-whatsapp = Send on WhatsApp
invite-qr = The link as a QR code
invite-qr-enlarge = Click to enlarge or shrink
invite-local = In any browser on this network: scan the code, or open
invite-local-pause = Guests in a browser need a computer here to come back after a reload or a sleep.
invite-needs-program = With Cavalcade installed
invite-no-page = This copy has no page for phones. A package has one, and app/play builds it.
invite-dead-end = The computer that served this page has gone, so nobody else can come in.
invite-message =
    Come and play Cavalcade with me! Install it on a computer, choose With friends and then Join, and paste this whole message. The room code is { $code }
    { $link }
invite-message-local =
    Come and play Cavalcade with me! On my Wi-Fi, open this in any browser:
    { $page }
    From anywhere else, install it on a computer, choose With friends and then Join, and paste this whole message. The room code is { $code }
    { $link }
invite-message-page = Come and play Cavalcade with me! { $link }
reach-starting = Opening the room…
reach-nearby = Friends on this network can join.
reach-announcing = Friends on this network can join. Opening it to the internet…
reach-announcing-page = Opening the room. Stay on this screen for a moment…
reach-internet = Friends anywhere can join. Read them the code, or send the link.
reach-not-every-browser = Friends anywhere can join with Cavalcade installed. No relay was found that every browser can use.
reach-hindered = Only friends on this network are sure to get in.
reach-hindered-page = Friends may not get in yet.
hindrance-offline = This device has no internet connection.
hindrance-no-meeting-point = No meeting point answers. Check your internet connection.
hindrance-relay-down = The relay is down. Wait for it, or let a friend be the host.
hindrance-relays-full = No relay has room. Let a friend be the host.
hindrance-no-relay-offered = The meeting point knows of no relay. Let a friend be the host.
hindrance-wrong-clock = This device’s clock is too far ahead. Set its date, time and time zone.

## People and chat

people = People
connection-here = At this screen
connection-none = Not connected to you
connection-lost = Connection lost
connection-direct = Direct
connection-relayed = Relayed
connection-trip = { $route }, { $milliseconds } ms
trust-mine = This page came from { $host }, so your dice are only as fair as { $host } is. To do better, install Cavalcade or use a published page.
trust-theirs = On a page from { $host }, so these dice are only as fair as { $host } is. The program or a published page does better.
trust-somebody = another player
page-server-gone = This page came from { $name }, who cannot be reached. Do not reload it: it might not open again.
watch-code = Others can come in with the code { $code }.
chat = Chat
chat-unread = Chat ({ $count })
chat-empty = Say hello to the table.
chat-refused = That was not sent: you are writing too fast.
chat-unsent = (not sent yet)
chat-write = Write a message
chat-send = Send
chat-spectator = { $name } (watching)
chat-mute = Hide messages from { $name }
chat-unmute = Show messages from { $name }
phrase-hello = Hello!
phrase-good-luck = Good luck!
phrase-well-played = Well played!
phrase-sorry = Sorry!
phrase-oh-no = Oh no!
phrase-your-turn = It’s your turn.
phrase-one-moment = One moment.
phrase-good-game = Good game!

## Playing

moves = Moves
moves-row = { $number }: { $sentence }
tabs = Beside the board
moves-empty = The rolls and moves will be listed here.
seat-summary = { $name } ({ $colour }): { $places }
turn-board = Turn the board
table-name = The table. T tells the turn, B the board and L the last move
told-choice = Key { $key }, { $place }: { $outcome }.
told-forced = There is only one move.
told-finished = { $name } has brought every horse home.
told-seconds = Seconds left: { $seconds }.
told-arrived = { $name } has come in.
told-gone = { $name } has gone.
told-chat = { $name } says: { $words }
dice-box = Your dice box
roll =
    { $dice ->
        [1] Roll the die
       *[other] Roll the dice
    }
roll-short = Roll
seat-you = You
seat-computer = Computer, { $level }
seat-partner = With { $name }
seat-with = { $name }, with { $partner }
seat-finished = Home
seat-away = Away: computer plays
seat-gone = Left: computer plays
seat-away-short = Away
seat-gone-short = Left
prompt-draw = Who starts?
prompt-your-turn = Your turn
prompt-your-turn-named = Your turn, { $name }
prompt-playing = { $name } is playing
prompt-waiting = Waiting for { $name }
prompt-pick-horse = Pick a horse
prompt-pick-horse-named = Pick a horse, { $name }
prompt-pick-horse-how = Click a glowing horse.
prompt-pick-square = Pick its square
prompt-pick-square-how = This horse has several moves. Click where it should land.
prompt-tap-horse = Tap a glowing horse.
prompt-tap-square = This horse has several moves. Tap where it should land.
prompt-tap-again = This horse { $phrase }. Tap it again to play.
prompt-click-again = This horse { $phrase }. Pick it again to play.
play-shown = Play this move
prompt-try = Try { $current } of 3. You need { $roll } to let a horse out.
prompt-again = You roll again!
prompt-paused = Paused
prompt-regrouping = Checking who is still at the table…
prompt-confirming = Everybody is signing the result…
silent = No news from { $names } for a few seconds…
seatless = { $name } has no seat, but has a hand in the dice and a vote.
prompt-watching = You are watching
back-to-rematch = Another game? Back to the table
back-to-your-turn = Your turn: back to the game
hint = Hint
skip-to-end = Skip to the end
show-result = Show the result
result-name = The result
see-board = See the board
rematch = Rematch
go-home = Home

## When somebody is missing

leave = Leave
leave-game = Leave this game?
leave-alone = You can save it, and continue later from the home screen.
leave-together = If you step away or save the game, the others are told. They wait, or the computer plays for you until you are back. If you give it up, you come last.
leave-stay = Keep playing
step-away = Step away for a moment
leave-for-good = Leave for good
leave-for-good-about = If you leave for good, everybody at this screen resigns. Whoever is left wins, even the computer.
resign = Resign
resign-together = Resign for all at this screen
save-for-later = Save for later
paused-title = The game is paused
paused-for = Waiting for { $names } to come back.
paused-why = { $names } cannot be reached, and too few players are left to roll fairly. The game goes on by itself when they are back.
paused-until-back = The game goes on by itself when they are back.
paused-may-be-over = Nobody has come yet. Ask { $names } to open the game again, or to join with the code. It may also be over already.
paused-moved-on = { $names } went on from here as a new game, so this one is unlikely to be finished.
paused-options = What now?
paused-wait = Wait
go-on = Go on as a new game
go-on-alone = Finish against the computer
go-on-waiting = Waiting for the others to agree…
go-on-asked = Going on has been asked for by { $names }.
end-game = End the game
held-up = The game has waited two minutes for { $names }.
paused-go-on-about = If you go on, the computer takes the empty seats. Either way this game stays unfinished, and History says who walked out.
away-saved = { $name } has saved the game for later.
away-asleep = { $name }’s device is asleep.
away-stepped = { $name } has stepped away.
away-me = The others know that you are away.
away-me-replaced = The computer plays for you while you are away.
waiting-for = The table is waiting for { $names }.
play-on = Play on
roster-dropped = The table goes on without { $name }; the computer stands in.
roster-left = { $name } has left the game; the computer stands in.
roster-resigned = { $name } has resigned.
roster-returned = { $name } is back.
roster-cheated = { $name } cheated and is out for good: their program { $offence }. The proof is in the record.
roster-lost-turn = { $name } loses the turn.
roster-void = The roll is made again.
roster-same = The table has regrouped.
caught = { $name } was caught cheating: their program { $offence }.
offence-two-stories = told different things to different players
offence-false-link = tried to change its share of a roll
offence-illegal-move = made a move that the roll did not allow
offence-out-of-turn = moved out of turn
idle = { $name } has not played for a while. Votes: { $votes } of the { $needed } needed.
idle-me = The others are waiting for you, and voting for the computer to play. Votes: { $votes } of the { $needed } needed.
idle-vote = Vote for the computer to play
benched = The others voted for the computer to play while you were away.
benched-return = Take my seat back
knocking = { $name } has dropped out several times, and can come back only if everybody agrees.
knocking-me = You have dropped out several times, and can come back only if everybody agrees.
knocking-welcome = Let them back
objectable = { $name } keeps dropping out, which has cost { $rolls } rolls. They come back unless somebody objects.
object = Object to their return
drops =
    { $count ->
        [1] { $name } dropped out once.
       *[other] { $name } dropped out { $count } times.
    }
other-copy-title = This game is open elsewhere
other-copy = Another copy of Cavalcade is playing your seat, so this one has stopped. To play here, close the other one, and continue from the home screen.
other-copy-stood-back = This game was also open in another copy of Cavalcade, which has stopped. You play on here.
storage-not-saved = The game is not being saved, so it cannot be continued once it is closed.
storage-waiting = The game cannot be saved, and waits until it can.
storage-no-record = The game’s record could not be saved.
storage-no-room = The room is not being saved, so you cannot come back to it as you are.
storage-advice = Check the data folder, and that its disk has free space.
storage-advice-page = Free some space on this device, and let this site store data.
