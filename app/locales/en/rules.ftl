## Games, colours and the computer

game-petits-chevaux = Petits chevaux
game-petits-chevaux-about = Three tries for a 6, and horses may pass.
game-petits-chevaux-traditional = Petits chevaux, traditional
game-petits-chevaux-traditional-about = No passing, and a numbered climb.
game-ca-ngua = Cờ cá ngựa
game-ca-ngua-about = Out on a 1 or a 6, and no passing.
game-ca-ngua-two-dice = Cờ cá ngựa, two dice
game-ca-ngua-two-dice-about = Two dice at each roll, and no passing.
game-ca-ngua-traditional = Cờ cá ngựa, traditional
game-ca-ngua-traditional-about = A numbered climb, and leaps on a 1.
colour-red = Red
colour-green = Green
colour-yellow = Yellow
colour-blue = Blue
computer-red = Ruby
computer-green = Clover
computer-yellow = Sunny
computer-blue = Sky
level-random = Random
level-easy = Easy
level-medium = Medium
level-hard = Hard
level-champion = Champion

## House rules

house-rules = House rules
yes = yes
no = no
rule-with-value = { $rule }: { $value }
rules-game = The game
rules-usual = What families argue about
rules-all = All the other rules
rules-dice = The dice
rules-ring = The race
rules-captures = Captures
rules-reset = Back to the standard rules
rules-standard = Standard rules
rules-changed = { $rule } (changed)
rules-and-more = { $first }, and { $count } more
rules-from-position = Goes on from an unfinished game
length-minutes = { $minutes } min
length-hours = { $hours } h
length-about = About { $length } against the computer.
length-warning = A very long game: about { $length }.
rule-dice = Dice
rule-dice-about = With two dice a horse runs their sum, and leaves the stable on a double or a 1 and a 6.
rule-entry = Leaving the stable
rule-entry-about = The roll of one die that lets a horse out.
rule-entry-six = On a 6
rule-entry-one-or-six = On a 1 or a 6
rule-extra_roll = Rolling again
rule-extra_roll-about = The roll that earns you another.
rule-extra_roll-off = Never
rule-extra_roll-six = After a 6
rule-extra_roll-entry = After a roll that lets a horse out
rule-three_tries = Three tries
rule-three_tries-about = While all your horses are in the stable, you may roll up to three times.
rule-passing = Passing
rule-passing-about = A horse may go past other horses.
rule-sharing = Shared squares
rule-sharing-about = Several horses may stand on one square or step.
rule-entry_capture = Capture on leaving
rule-entry_capture-about = A horse that leaves the stable captures an opponent on its starting square.
rule-protected_starts = Safe starting squares
rule-protected_starts-about = A horse on its own starting square cannot be captured.
rule-compulsory_capture = Compulsory capture
rule-compulsory_capture-about = If you can capture, you must.
rule-capture_rolls_again = Roll again after a capture
rule-capture_rolls_again-about = A capture earns you another roll.
rule-barrage = Barrage
rule-barrage-about = Two horses of one colour on a square block every opponent.
rule-finish = Finish
rule-finish-about = Where your horses must stand for you to win.
rule-finish-centre = In the centre
rule-finish-top-steps = On the highest steps
rule-places = Quick game
rule-places-about = The game ends at its first winner. Otherwise the others play on for second and third.
rule-horses = Horses
rule-horses-about = Fewer horses make a shorter game.
rule-lane = The lane
rule-lane-about = Climb by whatever you roll, or stop at the foot and then roll each step’s number.
rule-lane-free = By the roll
rule-lane-numbered = Step by step
rule-lane-numbered-skip = A jump, then step by step
rule-bounce = Bounce
rule-bounce-about = A horse that meets another, or the foot of its lane, goes back for the rest of the roll.
rule-leap = Leap
rule-leap-about = On a 1, a horse may fly to the foot of the next lane if the way is clear.
rule-teams = Two against two
rule-teams-about = Red and yellow play against green and blue. A pair wins when one of them has finished, or both.
rule-teams-off = No pairs
rule-teams-either = One finishes
rule-teams-both = Both finish
rule-back_capture = Capture going back
rule-back_capture-about = Đá hậu: a horse may go back by the whole roll, if it captures where it lands.
rule-compulsory_entry = Compulsory leaving
rule-compulsory_entry-about = If a horse can leave the stable, it must.
first = Who starts
first-about = Choose a colour, or let the shared dice decide.
first-drawn = Drawn
timer = Turn timer
timer-about = When time is up, the roll and the move are played for you.
timer-off = None
timer-seconds = { $seconds } s

## How to play

how-to-play = How to play
entry-six = a 6
entry-one-or-six = a 1 or a 6
entry-two-dice = a double, or a 1 and a 6
learn-goal = The goal
learn-goal-centre =
    { $horses ->
        [one] Be the first to bring your horse round the board and up your lane to the centre.
       *[other] Be the first to bring your { $horses } horses round the board and up your lane to the centre.
    }
learn-goal-steps =
    { $horses ->
        [one] Be the first to bring your horse round the board and onto the top step of your lane.
       *[other] Be the first to bring your { $horses } horses round the board and onto the highest steps of your lane.
    }
learn-places = The others then play on for the next places.
learn-teams = Red and yellow play against green and blue. You move only your own horses.
learn-teams-either = A pair wins as soon as one of them has finished.
learn-teams-both = A pair wins when both have finished. Whoever finishes first is passed over until then.
learn-leaving = Leaving the stable
learn-entry = Roll { $roll } to let a horse out onto your starting square.
learn-compulsory-entry = If a horse can come out, it must.
learn-three-tries = While all your horses are in the stable, you have three tries.
learn-again = After { $roll }, you roll again.
learn-running = Running
learn-one-die = Move one horse by as many squares as the die shows. If you can move, you must.
learn-two-dice = Move one horse by the sum of the dice. On a double, a horse that cannot go so far may use one die.
learn-passing = You may go past other horses.
learn-no-passing = You may not go past any horse, not even your own.
learn-bounce = A horse that meets another, or would pass the foot of its lane, turns round and goes back for the rest of the roll.
learn-no-sharing = A square holds only one horse.
learn-barrage = Two horses of one colour on a square make a barrage that no opponent can pass.
learn-leap = On a 1, a horse may leap to the foot of the next lane if no horse is in between.
learn-capturing = Capturing
learn-capture = Land exactly on an opponent to send it back to its stable.
learn-back-capture = You may also go back by the whole roll to capture, but not behind your starting square.
learn-partner = Your partner’s horses count as your own: you never capture them.
learn-no-entry-capture = A horse does not capture as it leaves the stable.
learn-protected = A horse on its own starting square is safe.
learn-compulsory = If you can capture, you must.
learn-capture-again = After a capture you roll again.
learn-climbing = The climb
learn-lane-free = After one lap, a horse turns into your lane and climbs by the roll. It may not go past the end.
learn-lane-two-dice = In the lane it may use the sum or either die; failing that, a double climbs one step.
learn-lane-numbered = A horse must stop exactly at the foot of your lane. It then needs a 1 for step 1, a 2 for step 2, and so on.
learn-lane-skip = A horse must stop exactly at the foot of your lane. From there it jumps to the step that you roll, and then needs the number of each next step.
learn-last-six = From step 6, one more 6 takes it to the centre.
learn-lane-safe = Nobody can capture it there.
tips = Tips
tip-second-horse = Let a second horse out early. With two on the board you have a choice, and fewer rolls go to waste.
tip-six-squares = The six squares in front of an opponent are within its reach. Stay behind it, or well ahead.
tip-twelve-squares = With two dice an opponent reaches twelve squares, and the seventh most often. Stay behind it, or well ahead.
tip-climb = Plan the climb. A horse in your lane is safe but needs exact rolls, so keep another running to use the rest.
tip-top-steps = Plan the climb. Send your first horse to the very top, or it will be in the way of the others.
names = In French and Vietnamese
names-about =
    The stable is the écurie, or chuồng xuất phát.
    The lane is the escalier, or chuồng đích. Each step is a marche, or bậc.
    The centre is the case centrale, or đích.
    To let a horse out is sortir, or ra quân. A capture is a prise, or đá.
relatives = If you know Ludo
relatives-about =
    This game has a ring of 56 squares and a lane of six steps. { $safe }
    Ludo has 52 squares, and two pieces together make a block. { $blocks }
    Mensch ärgere dich nicht has 40 squares and no centre, and a piece must come out on a 6. { $entry }
    Parchís has 68 squares, some of them safe. A piece comes out on a 5, and earns 20 squares for a capture. { $reward }
relatives-no-safe-square = No square of the ring is safe.
relatives-one-blocks = Here one horse is enough: nobody may pass it.
relatives-two-block = So do two horses here.
relatives-none-blocks = Here nothing blocks the way.
relatives-must-enter = Here too, a horse that can come out must.
relatives-may-enter = Here you choose.
relatives-roll-again = Here a capture earns another roll.
relatives-no-reward = Here a capture earns no squares.
keys = By keyboard
keys-about =
    Space rolls. 1 to 4 pick a horse, and then its square if it has several. Backspace takes a move back.
    Tab reaches every button, Enter presses it, and Escape goes back.
touch = By touch
touch-about = Tap your dice box to roll. Tap a horse to see its move, and tap it again to play it.

## Places and moves

place-stable = stable
place-start = starting square
place-square = square { $square }
place-foot = foot of the lane
place-step = step { $step }
place-centre = centre
move-out = lets a horse out
move-comes-out = comes out
move-forward =
    { $squares ->
        [one] moves 1 square
       *[other] moves { $squares } squares
    }
move-back =
    { $squares ->
        [one] bounces back 1 square
       *[other] bounces back { $squares } squares
    }
move-capture = captures { $name }
move-capture-back = goes back and captures { $name }
move-step = climbs to step { $step }
move-centre = reaches the centre
move-none = no move
step-drew = { $name } starts.
step-rolled = { $name } rolls { $roll }.
step-lost = { $name } rolls { $roll }: no move.
step-moved = { $name } { $phrase }.
obstacle-entry = Needs { $roll } to leave the stable
obstacle-blocked = Blocked by another horse
obstacle-overshoots = Would overshoot the end of the lane
obstacle-foot = Must stop exactly at the foot of its lane
obstacle-number = Needs a { $number } to climb
obstacle-bounce = Has no room to bounce back
obstacle-compulsory = Another move captures, and you must
obstacle-compulsory-entry = A horse can come out, and it must
obstacle-home = Is already home
horse-name = Horse { $number }, { $place }: { $outcome }
landing-name = Choice { $number }: { $place }
