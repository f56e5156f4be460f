## Home

company = Who is playing?
company-computer = Me and the computer
company-same-screen = Us, at this screen
company-friends = With friends
home-name-plain = Start screen
play-together = Play together
seating-count = { $count } players
seat-look = Face and colour ({ $colour })
seat-to-person = Give the seat ({ $colour }) to a person
pairs = { $first } play against { $second }.
pick-face = Pick a face
pick-colour = Pick a colour

## Faces

face-fox = Fox
face-cat = Cat
face-rabbit = Rabbit
face-bear = Bear
face-panda = Panda
face-frog = Frog
face-pig = Piglet
face-owl = Owl
face-tiger = Tiger
face-buffalo = Buffalo
face-chick = Chick
face-mouse = Mouse

## At the board

race-lane = { $name } has run { $percent }%
shout-capture = Got you!
shout-home = All home!
take-back = Take back
walk = Count
walk-title = Count along!
walk-on = Next square
walk-left = Squares to go: { $squares }.
details = Details
details-hide = Hide the details
phrase-ha-ha = Ha ha!

## A first game

explain = Explain the game
explain-about = Each thing is explained once, when it first happens.
explain-stop = No more explanations
lesson-goal = Race your horses round the board and up the steps of your colour.
lesson-entry = A horse needs { $roll } to come out. Everybody has to wait for that!
lesson-running = Your horse is out! From now on it runs as many squares as you roll.
lesson-again = Lucky you: that earns another roll.
lesson-choosing = You have a choice. Every horse that glows can move.
lesson-walking = To count the squares yourself, start on the horseshoe in front of a horse.
lesson-taking-back = Wrong horse? You can take a move back until the next roll.
lesson-capture = A horse that lands on a rival’s horse sends it back to its stable.
lesson-lane-free = Now up the steps! Nobody can catch it there, but it may not go past the top.
lesson-lane-numbered = Now up the steps! To reach a step, roll its number.

## The television

be-television = Make this screen the television
television-welcome = Welcome to the party
television-scan = Scan to play
television-arrived = Here comes { $name }!
television-final = The final
television-final-next = Next comes the final, where the leaders meet.
television-finalists = The finalists
television-top-table = The leaders

## Sharing

share = Share
share-picture = Save the picture
share-text = Copy as text
