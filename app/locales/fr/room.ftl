## Modifier un salon

done = Terminé
lobby-change = Modifier
lobby-changed = L’hôte a changé ceci. { $changes }
terms-title = Modifier la partie
terms-about = Vos invités verront ce que vous avez changé.
lobby-unused = Hors jeu
lobby-take = Prendre la couleur { $colour }
lobby-add-seat = Ajouter une place ({ $colour })
lobby-close-seat = Retirer la place ({ $colour }) du jeu
lobby-watch = Laisser ma place et regarder
lobby-sit = Jouer la prochaine partie
lobby-queue = Attendre une place
lobby-listed = Afficher sur ce réseau
swap-with = Changer de place avec { $name }
swap-waiting = Vous avez proposé à { $name } de changer de place.
swap-asked = { $name } ({ $colour }) voudrait changer de place avec vous.
swap-accept = Accepter
swap-decline = Non merci
swap-declined = C’est non : vous gardez votre place.
withdraw = Laisser tomber
companion-add = Ajouter quelqu’un sur cet écran
companion-about = Vous jouez ici à tour de rôle, avec chacun sa place et son score.
rename = Changer de nom
rename-about = Vos amis vous reconnaissent à votre clé, quel que soit votre nom. C’est { $fingerprint }.
remove-title = Retirer { $name } du salon ?
remove-about = Cette personne ne pourra plus revenir dans ce salon, sauf si vous annulez.
remove-yes = Retirer
removed = Vous avez retiré { $name } du salon.
removed-undo = Annuler
room = Salon
part-host = Hôte
part-watching = Regarde
part-waiting = Attend une place
part-ready = Veut rejouer
part-gone = A quitté le salon
leave-room = Quitter le salon ?
leave-relaying = Cet ordinateur assure la connexion de { $names }. Si vous partez, leur jeu risque de s’arrêter.
leave-party = Le tournoi n’est pas fini, et les prochaines manches se joueraient sans vous.
leave-anyway = Quitter quand même
leave-room-stay = Rester
introduce-title = Avant de commencer
introduce-about = Comment les autres doivent-ils vous appeler ?

## Entre deux parties

back-to-lobby = Retour au salon
watch-game = Regarder la partie
rematch-asked =
    { $count ->
        [1] { $names } voudrait rejouer.
       *[other] { $names } voudraient rejouer.
    }
rematch-waiting = On attend l’accord de { $names }.
rematch-mine = Vous avez demandé une revanche.
rematch-open-seat = Une place est vide : la revanche attend que quelqu’un la prenne.
rematch-computer = Faire jouer l’ordinateur
lobby-still-playing =
    { $count ->
        [1] { $names } joue encore.
       *[other] { $names } jouent encore.
    }
lobby-away = On attend le retour de { $names }.
lobby-late = La partie n’a pas commencé, faute de réponse de { $names }.
lobby-no-host = Quelqu’un d’autre va devenir l’hôte.
start-without = Commencer sans attendre…
start-without-title = Commencer sans attendre ?
start-without-table = L’ordinateur jouera cette partie à la place de { $names }, et elle comptera dans le score.
start-without-party = Cette manche se jouera sans { $names }. Qui ne joue pas ne marque pas.
start-without-yes = Commencer
left-out-started = Le jeu a commencé sans vous.
left-out-late = Votre appareil n’a pas répondu à temps : le jeu a commencé sans vous.
left-out-next = Vous avez une place dans la prochaine partie.
left-out-full = Toutes les places sont prises. La première qui se libère est pour vous.
left-out-companion = Quelqu’un sur cet écran n’a pas de place, et aura la première qui se libère.
outage-brief = Connexion au salon…
outage-everybody = Personne n’est joignable dans le salon. Votre connexion est peut-être coupée. Vous gardez votre place.
outage-own = S’ils sont là, vérifiez votre propre connexion.
outage-host = { $name }, l’hôte, est injoignable. Si cela dure, quelqu’un d’autre prendra le relais.
take-over = Devenir l’hôte
host-left = L’hôte a quitté le salon, qui continue avec un autre hôte.
port-lost = Un autre programme occupe le port { $port } : les téléphones de ce salon, s’il y en a, ne peuvent pas revenir. Fermez ce programme et relancez Cavalcade.
score-evening = Victoires
score-two = Victoires : { $first } à { $second }
score-summary = Victoires : { $wins }
score-unfinished =
    { $count ->
        [1] 1 inachevée
       *[other] { $count } inachevées
    }
new-score = Remettre le score à zéro
new-score-title = Remettre le score à zéro ?
new-score-about = Tout le monde repart de zéro, et en est averti. Les parties déjà jouées restent dans l’historique.
new-score-yes = Remettre à zéro
new-score-begun = Le score repart de zéro. Le précédent est dans l’historique.
score-wins = victoires : { $wins }/{ $games }
scoreboard = Classement en plein écran
scoreboard-code = Code du salon { $code }
scoreboard-line = { $rank } : { $name }, avec { $points }

## Salons gardés

keep-room = Garder ce salon
keep-rename = Renommer ce salon
keep-name = Nom du salon
keep-about = Avec un nom, il reste sur l’accueil de chaque personne présente.
keep-done = Ce salon est sur votre accueil. La prochaine fois, la première personne arrivée l’ouvrira.
kept-enter = Entrer
kept-forget = Oublier { $name }
kept-forget-about = Il ne disparaît que de votre accueil. Vous pourrez y revenir avec son code, { $code }.
kept-forget-yes = L’oublier
kept-not-forgotten = Le fichier du salon n’a pas pu être supprimé. { $cause }
saved-party = Tournoi, manche { $round }/{ $rounds }
saved-room-alone = Votre salon, { $date }
saved-room-others = { $count } autres
saved-room-return = Y retourner
saved-room-forget = Oublier ce salon
saved-room-title = Oublier ce salon ?
saved-room-about = Il vous faudra son code pour y revenir. Ses parties restent dans l’historique.
saved-room-keep = Le garder
room-damaged = Ce salon enregistré est abîmé, ou demande un Cavalcade plus récent. Le fichier est conservé.

## Un tournoi

party = Tournoi
party-title = Un tournoi de cinq à seize
party-about = Tout le monde entre avec le même code. Chaque manche forme des tables de trois ou quatre, et les premiers se retrouvent à la dernière.
party-rounds = Manches
party-open = Ouvrir le tournoi
party-yours = Votre tournoi
party-theirs = Tournoi de { $name }
party-scoring = Manches : { $rounds }. Une partie rapporte 6 points à la première place, et aucun à la dernière.
party-ahead =
    { $rounds ->
        [1] Une manche à jouer
       *[other] { $rounds } manches à jouer
    }
party-round = Manche { $round } sur { $rounds }
party-after = Après la manche { $round }/{ $rounds }
party-final = Classement final
party-standings = Classement
party-table = Table { $number }
party-watch = Regarder
party-watch-next = Regarder une autre table
party-finished = Finie
party-deal = Lancer la manche { $round }
party-dealing = Les tables se forment…
party-sit = Jouer la prochaine manche
party-count =
    { $count ->
        [0] Personne n’est encore là.
        [1] Une personne est là.
       *[other] { $count } personnes sont là.
    }
party-waiting = { $name } va lancer la manche.
party-playing =
    { $tables ->
        [1] Une table joue encore.
       *[other] { $tables } tables jouent.
    }
party-close = Clore la manche
party-close-title = Clore cette manche ?
party-close-about = Les parties en cours s’arrêtent tout de suite. Chacun reçoit les points que valait sa position.
round-closed = L’hôte a clos la manche : votre partie s’arrête ici, et compte en l’état.
add-round = Ajouter une manche
party-over = Le tournoi est terminé.
party-won = Le tournoi est terminé. En tête : { $names } !
evening-over = La dernière partie est terminée.
evening-won = La dernière partie est terminée. En tête : { $names } !

## Pourquoi un clic est resté sans effet

reason-not-in-room = Vous n’êtes plus dans le salon.
reason-not-host = Seul l’hôte peut le faire.
reason-among-strangers = Une partie avec des inconnus ne se modifie pas.
reason-at-party = Ce n’est pas possible dans un tournoi.
reason-no-rounds-planned = Ce salon ne joue pas un nombre fixe de manches.
reason-rounds-planned = Ici, on ne joue que les parties des manches.
reason-party-full = Un tournoi a { $places } places.
reason-no-rounds-left = Il ne reste aucune manche à jouer.
reason-too-many-rounds = On ne peut plus ajouter de manche.
reason-game-on = Une partie est encore en cours.
reason-no-game-on = Cette partie n’est plus en cours.
reason-no-game-yet = Aucune partie n’a encore été jouée.
reason-dealing = La prochaine partie commence déjà.
reason-somebody-awaited = Une personne qui a une place est absente, ou joue encore.
reason-too-few-people = Il faut du monde sur au moins deux écrans.
reason-no-seat = Vous n’avez pas de place dans cette partie.
reason-seat-taken = Quelqu’un vient de prendre cette place.
reason-unplayable = On ne pourrait pas jouer avec ces places et ces règles.
reason-names = Sur un même écran, chacun doit avoir un nom différent.
reason-no-such-person = Cette personne n’est plus là.
reason-host-is-there = L’hôte est de retour.
reason-nobody-missing = La table n’attend plus personne.

## Amis

friend =
    { $games ->
        [1] 1 partie ensemble, { $ahead } à { $behind }
       *[other] { $games } parties ensemble, { $ahead } à { $behind }
    }
friend-renamed = Ancien nom : { $name }
friend-namesake = Même nom, autre clé : ce n’est pas l’appareil avec lequel vous avez déjà joué.
friend-namesake-page = Même nom qu’une personne déjà rencontrée. Cette page change de clé à chaque salon : demandez si c’est bien elle.
fingerprint = Clé { $fingerprint }
link-maker = A créé le lien que vous avez suivi
link-maker-missing = La personne qui a créé votre lien n’est pas connectée à vous ici, ou l’a créé un autre jour. Vérifiez que c’est le bon salon.
totals-others = Avec d’autres
totals-computer = Contre l’ordinateur
totals-won = Victoires : { $wins } sur { $games }
totals-games =
    { $games ->
        [1] 1 partie
       *[other] { $games } parties
    }
totals-head-to-head = Face à face, votre score en premier
totals-games-with = Seulement les parties avec { $name }
totals-all-games = Toutes
history-filter = Chercher un nom ou un jeu
history-no-match = Aucune partie ne correspond.
delete = Supprimer cette partie
delete-about = Elle disparaît pour de bon de cet appareil, et de vos totaux.
delete-yes = La supprimer
delete-failed = La partie n’a pas pu être supprimée. { $cause }
records-taken-in = Les parties de vos visites précédentes ({ $count }) sont maintenant dans l’historique de ce salon, où aucun autre hôte ne peut les lire. Exportez celles que vous voulez garder.
seeking-no-relay = Aucun relais ne répond : seuls les joueurs de ce réseau peuvent être trouvés. Ailleurs, les inconnus se rencontrent par un relais, qui leur cache votre adresse.
