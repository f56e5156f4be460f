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
lobby-listed = Afficher sur ce réseau
swap-with = Changer de place avec { $name }
swap-waiting = Vous avez proposé l’échange à { $name }.
swap-asked = { $name } ({ $colour }) voudrait changer de place avec vous.
swap-accept = Accepter
rename = Changer de nom
rename-about = Vos amis vous reconnaissent à votre clé, quel que soit votre nom. C’est { $fingerprint }.
remove-title = Retirer { $name } ?
remove-about = Cette personne ne pourra plus revenir dans ce salon, sauf si vous annulez.
remove-yes = Retirer
removed = Vous avez retiré { $name }.
removed-undo = Annuler
close-title = Fermer le salon ?
close-about = Il fermera aussi pour vos invités, et son code ne servira plus.
close-party-about = Il resterait trop peu de monde pour continuer : le tournoi s’arrêtera.
close-yes = Le fermer
your-colour = Votre couleur : { $colour }
introduce-title = Avant de commencer
introduce-about = Comment les autres doivent-ils vous appeler ?

## Entre deux parties

back-to-lobby = Retour au salon
score-evening = Le score
score-wins = { $wins } sur { $games }
scoreboard = Classement en plein écran
scoreboard-code = Code du salon { $code }
scoreboard-empty = Le classement viendra avec le premier résultat.
scoreboard-line = { $rank } : { $name }, avec { $points }
export-all = Exporter toutes les parties
export-all-done = Les parties sont enregistrées. « cavalcade standings » en tire le classement.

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

## Un tournoi

party = Tournoi
party-title = Un tournoi de cinq à seize
party-about = Tout le monde entre avec le même code. Chaque manche forme des tables de trois ou quatre, et les premiers se retrouvent à la dernière.
party-rounds = Manches
party-open = Ouvrir le tournoi
party-yours = Votre tournoi
party-theirs = Tournoi de { $name }
party-scoring = Manches : { $rounds }. Une partie rapporte jusqu’à un point : la part des autres personnes de votre table que vous devancez.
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
        [1] Il n’y a que vous pour l’instant.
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
party-close-about = Le tournoi n’attend plus les tables qui jouent encore. Une partie inachevée ne rapporte aucun point.
party-host-gone = L’hôte n’est plus là, et il reste trop peu de monde pour continuer.
party-over = Le tournoi est terminé.
party-won = Le tournoi est terminé. En tête : { $names } !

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
link-maker-missing = La personne qui a créé votre lien n’est pas connectée à vous ici. Vérifiez que c’est le bon salon.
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
totals-everybody = Voir tout le monde
history-filter = Chercher un nom ou un jeu
history-no-match = Aucune partie ne correspond.
delete = Supprimer cette partie
delete-about = Elle disparaît pour de bon de cet appareil, et de vos totaux.
delete-yes = La supprimer
delete-failed = La partie n’a pas pu être supprimée. { $cause }
