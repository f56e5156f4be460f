## A move and its reason. $horse is one of the which-… or way-… below, and $why one of the why-….

advice-hint = Jouez { $horse } : { $why }.
advice-better = Mieux valait jouer { $horse } : { $why }.
which-stable = un cheval de l’écurie
which-only = le cheval en piste
which-leading = le cheval de tête
which-second = le deuxième cheval
which-third = le troisième cheval
which-last = le dernier cheval
which-step = le cheval de la marche { $step }
which-same = il
way-on =
    { $squares ->
        [one] { $horse } de 1 case
       *[other] { $horse } de { $squares } cases
    }
way-back =
    { $squares ->
        [one] { $horse } de 1 case en arrière
       *[other] { $horse } de { $squares } cases en arrière
    }
way-step = { $horse } vers la marche { $step }
way-centre = { $horse } vers la case centrale
why-capture = il renvoie un adversaire à l’écurie
why-bigger-capture = il prend l’adversaire le plus avancé
why-left-in-reach =
    { $hunters ->
        [one] laissé à portée d’un adversaire, il a environ { $chance } d’être pris
       *[other] laissé à portée de { $hunters } chevaux, il a environ { $chance } d’être pris
    }
why-moved-into-reach = sinon { $horse } s’expose, avec environ { $chance } d’être pris
why-uncovered = sinon { $horse } a environ { $chance } d’être pris
why-partner-in-reach = sinon un cheval du partenaire a environ { $chance } d’être pris
why-crowded = sinon des chevaux partagent une case, et une seule prise les renverrait tous
why-chases = un adversaire est alors à portée, avec environ { $chance } d’être pris s’il reste
why-overtakes = sinon { $horse } double un adversaire, qui peut alors le poursuivre
why-horse-out = cela fait un cheval de plus en course
why-safe-in-lane = il est alors à l’abri dans l’escalier
why-goes-home = il arrive à sa place finale
why-more-ways-home = la prochaine fois, un cheval arriverait avec { $rolls }
why-reaches-foot = il arrive pile au bas de l’escalier
why-rare-number = il ne peut monter qu’avec { $rolls }, et c’est le cas
why-saves-number = sinon, la prochaine fois, on perdrait { $rolls }
why-blocks = un adversaire est alors gêné { $rolls }
why-own-road = sinon { $horse } est gêné { $rolls }
why-partner-road = sinon un cheval du partenaire est gêné { $rolls }
why-goes-further =
    { $squares ->
        [one] il gagne 1 case de plus
       *[other] il gagne { $squares } cases de plus
    }
why-close = c’est le choix du Champion, mais l’écart est mince
why-better = c’est le choix du Champion, sans raison simple
why-only-move = il n’y a pas d’autre coup
odds-chance =
    { $ways ->
        [one] 1 chance sur { $of }
       *[other] { $ways } chances sur { $of }
    }
odds-rolls =
    { $ways ->
        [one] 1 lancer sur { $of }
       *[other] { $ways } lancers sur { $of }
    }
odds-briefly = { $ways } sur { $of }
danger-label = Risque d’être pris : { $odds }

## Practice

practice = Entraînement
mistake-again = Réessayer
mistake-again-all = Rejouer les coups les plus coûteux
practice-dealing = Recherche de positions…
practice-number = Position { $number } sur { $count }
practice-own = D’une de vos parties
practice-daily = Position du jour
practice-question = Quel coup jouer ?
practice-ask = { $colour } a fait { $roll }. Choisissez un cheval qui brille.
practice-horse = Cheval { $number } : { $ways }
practice-shown = Jouer { $way } ?
practice-shown-of-several = Jouer { $way } ? Choisissez-le encore pour voir son autre coup.
practice-right = Bien vu !
practice-as-good = Tout aussi bon
practice-wrong = Pas cette fois
practice-next = Position suivante
practice-to-review = Retour à l’analyse
practice-score = { $right } sur { $count }. Nouvelle position demain.
practice-more = Cinq de plus

## Skill

skill-working = Analyse de vos parties…
skill-figure = Talent { $figure } ± { $margin }
skill-like = Vous jouez comme le niveau { $level }.
skill-like-random = Vos coups ne valent pas encore mieux que le hasard.
skill-about =
    { $games ->
        [one] D’après vos choix dans une partie, quels que soient les dés. Jouer au hasard donne 0, et le Champion 100.
       *[other] D’après vos choix dans les { $games } dernières parties, quels que soient les dés. Jouer au hasard donne 0, et le Champion 100.
    }
skill-chart = Vos { $games } dernières parties, un point chacune.
skill-mistake = Votre erreur la plus fréquente : { $topic }.
skill-levels = Parties gagnées contre l’ordinateur
skill-in-game = Talent dans cette partie : { $figure }. Jouer au hasard donne 0, et le Champion 100.
topic-capture = manquer une prise, ou l’occasion d’en préparer une
topic-danger = laisser un cheval en danger
topic-stable = garder des chevaux à l’écurie
topic-lane = gaspiller les nombres qu’il faut pour l’escalier
topic-road = ne pas voir qui bloque qui
topic-partner = oublier votre partenaire
first-win = Première victoire au niveau { $level } !
first-win-next = Défier le niveau { $level }
