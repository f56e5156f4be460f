## A move and its reason. $horse is one of the which-… or way-… below, and $why one of the why-….

advice-hint = Move { $horse }: { $why }.
advice-better = Better to move { $horse }: { $why }.
which-stable = a horse from the stable
which-only = the horse on the ring
which-leading = the leading horse
which-second = the second horse
which-third = the third horse
which-last = the last horse
which-step = the horse on step { $step }
which-same = it
way-on =
    { $squares ->
        [one] { $horse } by 1 square
       *[other] { $horse } by { $squares } squares
    }
way-back =
    { $squares ->
        [one] { $horse } back 1 square
       *[other] { $horse } back { $squares } squares
    }
way-step = { $horse } to step { $step }
way-centre = { $horse } to the centre
why-capture = it sends an opponent back to its stable
why-bigger-capture = it captures the opponent that has come further
why-left-in-reach =
    { $hunters ->
        [one] left in reach of an opponent, it has about { $chance } of being captured
       *[other] left in reach of { $hunters } horses, it has about { $chance } of being captured
    }
why-moved-into-reach = otherwise { $horse } lands in reach, with about { $chance } of being captured
why-uncovered = otherwise { $horse } has about { $chance } of being captured
why-partner-in-reach = otherwise a partner’s horse has about { $chance } of being captured
why-crowded = otherwise horses share a square, and one capture would take them all
why-chases = that keeps an opponent in reach, with about { $chance } of a capture if it stays
why-overtakes = otherwise { $horse } passes an opponent, which can then chase it
why-horse-out = it puts one more horse in the race
why-safe-in-lane = it is then safe in the lane
why-goes-home = it comes all the way home
why-more-ways-home = next time, { $rolls } would bring a horse home
why-reaches-foot = it lands exactly on the foot of the lane
why-rare-number = it can climb on only { $rolls }, and this is one
why-saves-number = otherwise { $rolls } would be wasted next time
why-blocks = an opponent is then held up on { $rolls }
why-own-road = otherwise { $horse } is held up on { $rolls }
why-partner-road = otherwise a partner’s horse is held up on { $rolls }
why-goes-further =
    { $squares ->
        [one] it gains 1 square more
       *[other] it gains { $squares } squares more
    }
why-close = it is Champion’s choice, but the moves are close
why-better = it is Champion’s choice, with no simple reason
why-only-move = there is no other move
odds-chance =
    { $ways ->
        [one] 1 chance in { $of }
       *[other] { $ways } chances in { $of }
    }
odds-rolls =
    { $ways ->
        [one] 1 roll in { $of }
       *[other] { $ways } rolls in { $of }
    }
odds-briefly = { $ways } in { $of }
danger-label = Risk of capture: { $odds }

## Practice

practice = Practice
mistake-again = Try again
mistake-again-all = Try the costliest moves again
practice-dealing = Finding positions…
practice-number = Position { $number } of { $count }
practice-own = From a game of yours
practice-daily = Position of the day
practice-question = Find the best move
practice-ask = { $colour } has rolled { $roll }. Pick a glowing horse.
practice-horse = Horse { $number }: { $ways }
practice-shown = Move { $way }?
practice-shown-of-several = Move { $way }? Pick it again for its other move.
practice-right = That’s the one!
practice-as-good = Just as good
practice-wrong = Not this time
practice-next = Next position
practice-to-review = Back to the review
practice-score = { $right } of { $count } right. Tomorrow has a new position of the day.
practice-more = Five more

## Skill

skill-working = Going over your games…
skill-figure = Skill { $figure } ± { $margin }
skill-like = You now play like { $level }.
skill-like-random = Your moves are no better than chance yet.
skill-about =
    { $games ->
        [one] From your choices in one game, whatever the dice did. Moving at random gives 0, and Champion 100.
       *[other] From your choices in the last { $games } games, whatever the dice did. Moving at random gives 0, and Champion 100.
    }
skill-chart = Your last { $games } games, each a dot.
skill-mistake = Your commonest mistake: { $topic }.
skill-levels = Games won against the computer
skill-in-game = Skill in this game: { $figure }. Moving at random gives 0, and Champion 100.
topic-capture = missing a capture, or the chance of one
topic-danger = leaving a horse in danger
topic-stable = keeping horses in the stable
topic-lane = wasting the numbers that the lane needs
topic-road = overlooking who is in whose way
topic-partner = forgetting your partner
first-win = Your first win against { $level }!
first-win-next = Take on { $level }
