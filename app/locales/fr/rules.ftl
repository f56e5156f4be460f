## Games, colours and the computer

game-petits-chevaux = Petits chevaux
game-petits-chevaux-about = Trois essais pour un 6, et on peut dépasser.
game-petits-chevaux-traditional = Petits chevaux traditionnels
game-petits-chevaux-traditional-about = Sans dépasser, et marche par marche.
game-ca-ngua = Cờ cá ngựa
game-ca-ngua-about = On sort sur un 1 ou un 6, sans dépasser.
game-ca-ngua-two-dice = Cờ cá ngựa à deux dés
game-ca-ngua-two-dice-about = Deux dés à chaque lancer, sans dépasser.
game-ca-ngua-traditional = Cờ cá ngựa traditionnel
game-ca-ngua-traditional-about = Marche par marche, et un bond sur un 1.
colour-red = Rouge
colour-green = Vert
colour-yellow = Jaune
colour-blue = Bleu
computer-red = Rubis
computer-green = Trèfle
computer-yellow = Soleil
computer-blue = Azur
level-random = Hasard
level-easy = Facile
level-medium = Moyen
level-hard = Fort
level-champion = Champion

## House rules

house-rules = Règles maison
yes = oui
no = non
rule-with-value = { $rule } : { $value }
rules-game = La partie
rules-usual = Ce dont on discute en famille
rules-all = Toutes les autres règles
rules-dice = Les dés
rules-ring = La course
rules-captures = Les prises
rules-reset = Revenir aux règles standard
rules-standard = Règles standard
rules-changed = { $rule } (modifié)
rules-and-more = { $first }, et { $count } de plus
rules-from-position = Reprend une partie inachevée
length-minutes = { $minutes } min
length-hours = { $hours } h
length-about = Environ { $length } contre l’ordinateur.
length-warning = Une partie très longue : environ { $length }.
rule-dice = Dés
rule-dice-about = Avec deux dés, un cheval avance de leur somme et sort sur un double, ou sur 1 et 6.
rule-entry = Sortie de l’écurie
rule-entry-about = Le résultat qui permet de sortir un cheval, avec un seul dé.
rule-entry-six = Sur un 6
rule-entry-one-or-six = Sur un 1 ou un 6
rule-extra_roll = Rejouer
rule-extra_roll-about = Le lancer qui vous en offre un autre.
rule-extra_roll-off = Jamais
rule-extra_roll-six = Après un 6
rule-extra_roll-entry = Après un lancer de sortie
rule-three_tries = Trois essais
rule-three_tries-about = Tant que tous vos chevaux sont à l’écurie, vous lancez jusqu’à trois fois.
rule-passing = Dépassement
rule-passing-about = Un cheval peut en dépasser d’autres.
rule-sharing = Cases partagées
rule-sharing-about = Plusieurs chevaux peuvent occuper la même case ou la même marche.
rule-entry_capture = Prise en sortant
rule-entry_capture-about = Un cheval qui sort prend le cheval adverse posé sur sa case de départ.
rule-protected_starts = Cases de départ protégées
rule-protected_starts-about = Un cheval sur sa propre case de départ ne peut pas être pris.
rule-compulsory_capture = Prise obligatoire
rule-compulsory_capture-about = Si vous pouvez prendre un cheval, vous devez le faire.
rule-capture_rolls_again = Rejouer après une prise
rule-capture_rolls_again-about = Une prise vous offre un autre lancer.
rule-barrage = Barrage
rule-barrage-about = Deux chevaux de même couleur sur une case bloquent tous les adversaires.
rule-finish = Arrivée
rule-finish-about = Là où vos chevaux doivent se trouver pour gagner.
rule-finish-centre = Sur la case centrale
rule-finish-top-steps = Sur les plus hautes marches
rule-places = Partie rapide
rule-places-about = La partie s’arrête au premier vainqueur. Sinon, les autres jouent pour la deuxième et la troisième place.
rule-horses = Chevaux
rule-horses-about = Avec moins de chevaux, la partie est plus courte.
rule-lane = L’escalier
rule-lane-about = On monte selon le dé, ou bien on s’arrête en bas puis on fait le numéro de chaque marche.
rule-lane-free = Selon le dé
rule-lane-numbered = Marche par marche
rule-lane-numbered-skip = Un saut, puis une à une
rule-bounce = Rebond
rule-bounce-about = Un cheval qui bute sur un autre, ou sur le bas de son escalier, recule du reste du lancer.
rule-leap = Bond
rule-leap-about = Sur un 1, un cheval peut bondir au bas du prochain escalier si la voie est libre.
rule-teams = Deux contre deux
rule-teams-about = Rouge et jaune jouent contre vert et bleu. Une équipe gagne quand l’un des deux a fini, ou les deux.
rule-teams-off = Sans équipes
rule-teams-either = Un seul finit
rule-teams-both = Les deux
rule-back_capture = Prise en arrière
rule-back_capture-about = Đá hậu : un cheval peut reculer de tout le lancer, s’il prend là où il arrive.
rule-compulsory_entry = Sortie obligatoire
rule-compulsory_entry-about = Si un cheval peut sortir de l’écurie, il le doit.
first = Qui commence
first-about = Choisissez une couleur, ou laissez les dés décider.
first-drawn = Au sort
timer = Temps par tour
timer-about = Le temps écoulé, le lancer et le coup sont joués pour vous.
timer-off = Illimité
timer-seconds = { $seconds } s

## How to play

how-to-play = Comment jouer
entry-six = un 6
entry-one-or-six = un 1 ou un 6
entry-two-dice = un double, ou 1 et 6
learn-goal = Le but
learn-goal-centre =
    { $horses ->
        [one] Menez votre cheval avant les autres autour du plateau, puis par votre escalier jusqu’à la case centrale.
       *[other] Menez vos { $horses } chevaux avant les autres autour du plateau, puis par votre escalier jusqu’à la case centrale.
    }
learn-goal-steps =
    { $horses ->
        [one] Menez votre cheval avant les autres autour du plateau, jusqu’en haut de votre escalier.
       *[other] Menez vos { $horses } chevaux avant les autres autour du plateau, jusqu’aux plus hautes marches de votre escalier.
    }
learn-places = Les autres continuent ensuite pour les places suivantes.
learn-teams = Rouge et jaune jouent contre vert et bleu. Vous ne déplacez que vos propres chevaux.
learn-teams-either = Une équipe gagne dès que l’un des deux a fini.
learn-teams-both = Une équipe gagne quand les deux ont fini. D’ici là, celui qui a fini passe son tour.
learn-leaving = Sortir de l’écurie
learn-entry = Faites { $roll } pour sortir un cheval sur votre case de départ.
learn-compulsory-entry = Si un cheval peut sortir, il le doit.
learn-three-tries = Tant que tous vos chevaux sont à l’écurie, vous avez trois essais.
learn-again = Après { $roll }, vous rejouez.
learn-running = Avancer
learn-one-die = Avancez un cheval d’autant de cases que le dé l’indique. Si vous pouvez jouer, vous le devez.
learn-two-dice = Avancez un cheval de la somme des dés. Sur un double, un cheval qui ne le peut pas avance d’un seul dé.
learn-passing = Vous pouvez dépasser les autres chevaux.
learn-no-passing = Vous ne pouvez dépasser aucun cheval, pas même les vôtres.
learn-bounce = Un cheval qui bute sur un autre, ou qui dépasserait le bas de son escalier, recule du reste du lancer.
learn-no-sharing = Une case ne reçoit qu’un cheval.
learn-barrage = Deux chevaux de même couleur sur une case forment un barrage qu’aucun adversaire ne franchit.
learn-leap = Sur un 1, un cheval peut bondir au bas du prochain escalier si aucun cheval ne l’en sépare.
learn-capturing = Prendre un cheval
learn-capture = Tombez pile sur un cheval adverse pour le renvoyer à l’écurie.
learn-back-capture = Pour prendre, vous pouvez aussi reculer de tout le lancer, sans dépasser votre case de départ.
learn-partner = Les chevaux de votre partenaire comptent comme les vôtres : vous ne les prenez jamais.
learn-no-entry-capture = Un cheval ne prend pas en sortant de l’écurie.
learn-protected = Sur sa propre case de départ, un cheval ne risque rien.
learn-compulsory = Si vous pouvez prendre un cheval, vous le devez.
learn-capture-again = Après une prise, vous rejouez.
learn-climbing = La montée
learn-lane-free = Après un tour, le cheval prend votre escalier et monte selon le dé, sans pouvoir dépasser l’arrivée.
learn-lane-two-dice = Dans l’escalier, il utilise la somme ou l’un des dés ; à défaut, un double le monte d’une marche.
learn-lane-numbered = Le cheval doit s’arrêter pile au bas de votre escalier. Il lui faut ensuite un 1 pour la marche 1, un 2 pour la marche 2, et ainsi de suite.
learn-lane-skip = Le cheval doit s’arrêter pile au bas de votre escalier. De là, il saute à la marche indiquée par le dé, puis il lui faut le numéro de chaque marche suivante.
learn-last-six = De la marche 6, un dernier 6 le mène à la case centrale.
learn-lane-safe = Il ne peut plus y être pris.
tips = Conseils
tip-second-horse = Sortez tôt un deuxième cheval. Avec deux chevaux en course, vous avez le choix et perdez moins de lancers.
tip-six-squares = Les six cases devant un adversaire sont à sa portée. Restez derrière lui, ou loin devant.
tip-twelve-squares = Avec deux dés, un adversaire porte à douze cases, et surtout à la septième. Restez derrière lui, ou loin devant.
tip-climb = Préparez la montée. Dans l’escalier, un cheval est à l’abri mais attend des lancers précis : gardez-en un autre en course pour le reste.
tip-top-steps = Préparez la montée. Menez le premier cheval tout en haut, sinon il gênera les suivants.
names = En anglais et en vietnamien
names-about =
    L’écurie se dit stable, ou chuồng xuất phát.
    L’escalier se dit lane, ou chuồng đích. Une marche se dit step, ou bậc.
    La case centrale se dit centre, ou đích.
    Sortir un cheval se dit let out, ou ra quân. Une prise se dit capture, ou đá.
relatives = Si vous connaissez le Ludo
relatives-about =
    Ce jeu a un parcours de 56 cases et un escalier de six marches. { $safe }
    Le Ludo a 52 cases, et deux pions réunis y font barrage. { $blocks }
    Mensch ärgere dich nicht a 40 cases, pas de case centrale, et un 6 y oblige à sortir un pion. { $entry }
    Le Parchís a 68 cases, dont des refuges. On y sort sur un 5, et une prise rapporte 20 cases. { $reward }
relatives-no-safe-square = Aucune case du parcours ne protège.
relatives-one-blocks = Ici, un seul cheval suffit : nul ne le dépasse.
relatives-two-block = Ici aussi.
relatives-none-blocks = Ici, rien ne barre la route.
relatives-must-enter = Ici aussi, un cheval qui peut sortir le doit.
relatives-may-enter = Ici, vous choisissez.
relatives-roll-again = Ici, elle fait rejouer.
relatives-no-reward = Ici, elle n’en rapporte aucune.
keys = Au clavier
keys-about =
    Espace lance le dé. 1 à 4 choisissent un cheval, puis sa case s’il en a plusieurs. Retour arrière annule un coup.
    Tab passe d’un bouton à l’autre, Entrée l’actionne, Échap revient en arrière.
touch = Au doigt
touch-about = Touchez votre piste de dés pour lancer. Touchez un cheval pour voir son coup, puis une seconde fois pour le jouer.

## Places and moves

place-stable = écurie
place-start = case de départ
place-square = case { $square }
place-foot = bas de l’escalier
place-step = marche { $step }
place-centre = case centrale
move-out = sort un cheval
move-comes-out = sort de l’écurie
move-forward =
    { $squares ->
        [one] avance d’une case
       *[other] avance de { $squares } cases
    }
move-back =
    { $squares ->
        [one] recule d’une case
       *[other] recule de { $squares } cases
    }
move-capture = prend un cheval à { $name }
move-capture-back = recule et prend un cheval à { $name }
move-step = monte à la marche { $step }
move-centre = atteint la case centrale
move-none = aucun coup
step-drew = { $name } commence.
step-rolled = { $name } fait { $roll }.
step-lost = { $name } fait { $roll } : aucun coup.
step-moved = { $name } { $phrase }.
obstacle-entry = Il faut { $roll } pour sortir
obstacle-blocked = Bloqué par un autre cheval
obstacle-overshoots = Dépasserait le haut de l’escalier
obstacle-foot = Doit s’arrêter pile au bas de l’escalier
obstacle-number = Il faut un { $number } pour monter
obstacle-bounce = N’a pas la place de reculer
obstacle-compulsory = Une prise est possible, et obligatoire
obstacle-compulsory-entry = Une sortie est possible, et obligatoire
obstacle-home = Est déjà arrivé
horse-name = Cheval { $number }, { $place } : { $outcome }
landing-name = Choix { $number } : { $place }
