## Everywhere

back = Retour
close = Fermer
previous = Précédent
next = Suivant
list-and = { $first } et { $last }
percent = { $percent } %

## Settings

settings = Réglages
settings-look = Apparence et son
settings-playing = Jeu
settings-network = Réseau
settings-broken =
    Le fichier de réglages contient une erreur, qui est ignorée. Aucun réglage ne sera enregistré tant que vous ne l’aurez pas corrigée et relancé le jeu.
    { $cause }
settings-unsaved =
    Vos réglages n’ont pas pu être enregistrés.
    { $cause }
not-started = La partie ne peut pas commencer. { $cause }
task-failed = Une opération s’est arrêtée sur une erreur interne. Vos parties enregistrées sont intactes : réessayez.
automatic = Automatique
language = Langue
theme = Thème
theme-light = Clair
theme-dark = Sombre
text-size = Taille du texte
volume = Volume
volume-level = Volume : { $percent } %
speed = Vitesse
speed-relaxed = Tranquille
speed-normal = Normale
speed-fast = Rapide
speed-instant = Instantanée
auto-move = Coup automatique
auto-move-about = Quand un seul coup est possible, il est joué pour vous.
auto-roll = Lancer automatique
auto-roll-about = Le dé est lancé dès que c’est votre tour.
click-twice = Deux clics pour jouer
click-twice-about = Comme sur un téléphone, le premier clic ne fait que montrer le coup.
my-stable-nearest = Mon écurie devant moi
my-stable-nearest-about = Le plateau est tourné pour placer votre écurie en bas à gauche.
reduced-motion = Animations réduites
reduced-motion-about = Rien ne roule, ne saute ni ne vole.
meeting-points = Votre propre point de rencontre
meeting-points-field = Adresses du point de rencontre
meeting-points-about = Collez ce qu’affiche « cavalcade relay ». Votre lien le transmet à vos invités ; avec le code seul, il leur faut le même. Si le champ reste vide, les points publics servent.
meeting-points-used = Adresses utilisées : { $count }
meeting-points-wrong = Cette adresse est incomplète et n’est pas enregistrée. Elle doit ressembler à /ip4/…/tcp/4001/p2p/12D3KooW…
stun-servers = Votre propre serveur STUN
stun-servers-field = Adresses du serveur STUN
stun-servers-about = Il permet à un navigateur de se connecter directement à un ami éloigné. Si le champ est vide, des serveurs publics sont utilisés.
stun-servers-wrong = Ce n’est pas un hôte suivi d’un port, donc rien n’est enregistré. Exemple : stun.example.org:3478
published-page = La page des invitations
published-page-field = Adresse de la page
published-page-about = L’endroit où Cavalcade est publié en page web. Vos liens s’ouvrent alors dans tout navigateur.
published-page-wrong = Ce n’est pas l’adresse d’une page, et elle n’est pas enregistrée. Elle doit ressembler à https://example.org/cavalcade/
open-rooms = Afficher mes salons sur ce réseau
open-rooms-about = Toute personne sur le même Wi-Fi voit votre salon et peut y entrer sans le code.

## Results and records

rank =
    { $rank ->
        [1] 1er
       *[other] { $rank }e
    }
result-winner = { $name } a gagné !
result-winners = { $names } ont gagné !
result-unfinished = Partie inachevée
result-you-resigned = Vous avez abandonné
result-resigned = { $name } (abandon)
result-cheated = { $name } (a triché)
result-walked-out = { $name } a déserté la partie.
result-by-resignation = Victoire par abandon.
result-by-cheating = Victoire par exclusion pour triche.
result-nobody = Personne ne gagne
result-away = { $name } (absence)
result-percent = { $percent } %
result-why-away = { $name } n’était pas là à la fin et l’ordinateur a fait la plupart de ses lancers : ni victoire ni points.
result-why-resigned = { $name } a abandonné.
result-why-cheated = { $name } a triché et ne joue plus.
result-by-distance = Les chevaux arrivés ne comptent pas : parmi les autres, la victoire revient à qui était allé le plus loin.
result-level = À égalité, qui y est arrivé en premier passe devant.
result-by-forfeit = L’équipe arrivée ne peut pas gagner : l’autre équipe l’emporte.
result-by-partner = { $name } a rentré tous ses chevaux, ce qui fait gagner son équipe.
result-first-home = { $name } avait déjà fini en tête, et garde la victoire.
result-distance = { $percent } % du trajet
figures-captures = Prises
figures-sixes = Six obtenus
figures-count = { $name } : { $count }
figures-time = Durée
figures-time-since = Durée depuis votre retour
figures-time-watched = Durée depuis votre arrivée
figures-duration = { $minutes } min { $seconds } s
history = Historique
history-empty = Vos parties terminées apparaîtront ici.
history-drop = Déposez ici le fichier d’une partie ou d’une soirée pour l’ouvrir.
history-open-file = Ouvrir une partie…
history-replay = Revoir
history-loading = Vérification des parties…
history-unread = Vérification des parties… encore { $count }. Vos totaux viendront ensuite.
running-table = Classement général
totals-people = Les personnes devant cet écran
totals-rooms = Salons gardés
totals-table-of = Le classement général de { $name }
totals-evenings =
    { $evenings ->
        [1] 1 soirée
       *[other] { $evenings } soirées
    }
totals-more = Voir la suite
evening = Une soirée entre amis
evening-party = Un tournoi
evening-open = Classement et parties
evening-standings = Classement
evening-round = Manche { $round }
evening-points =
    { $points ->
        [one] { $points } point
       *[other] { $points } points
    }
evening-abandoned = { $games } sans résultat
evening-others = et { $people } de plus
evening-by-wins = Classement au nombre de victoires.
evening-by-points = Classement aux points, puis aux victoires, puis selon qui a fini devant qui.
evening-missing = Parties lancées dont il n’y a pas de trace ici : { $games }.
export-evening = Tout exporter en un seul fichier
evening-delete = Supprimer ces parties
evening-delete-about = Le classement et toutes ses parties disparaissent pour de bon de cet appareil, et de vos totaux.
evening-delete-yes = Les supprimer
record-keep = Garder dans mon historique
record-kept = C’est dans votre historique.
record-not-kept = Impossible de garder ce fichier. { $cause }
record-zip = C’est une archive zip. Décompressez-la, puis ouvrez ce qu’elle contient.
date = { $day }/{ $month }/{ $year }, { $time }
export = Exporter la partie
export-done = C’est enregistré dans { $path }.
export-failed =
    Impossible d’enregistrer dans { $path }.
    { $cause }
record-kind = Partie de Cavalcade
record-no-dialog = Ce système n’a pas de sélecteur de fichiers. Vos parties sont dans { $folder }. La commande « cavalcade FICHIER » en ouvre une.
record-unopened = Impossible d’ouvrir { $path }. { $cause }
file-gone = Ce fichier est introuvable.
file-unreadable = Le navigateur n’a pas pu lire ce fichier.
record-not-one = Ce n’est pas une partie de Cavalcade.
record-version = Il demande un Cavalcade plus récent, ou il est abîmé. Mettez à jour, puis réessayez.
record-newer = Il demande un Cavalcade plus récent. Mettez à jour, puis réessayez.
record-damaged = Il est abîmé ou a été modifié. Demandez-en une autre copie à un joueur de la partie.
replay-verified = Lancers, coups et signatures : tout est vérifié.
replay-unconfirmed = Victoire non confirmée : tous n’ont pas signé le dernier coup.
replay-position = Moment de la partie
replay-name = Une partie enregistrée
replay-first = Le début
replay-last = La fin
replay-play = Lecture
replay-pause = Pause
replay-mistake = Une erreur : { $whole },{ $tenths } points perdus.

## Are the dice fair?

fair = Les dés sont-ils honnêtes ?
fair-how = Personne ne tient les dés
fair-together =
    Avant la partie, l’ordinateur de chaque joueur a écrit une longue liste de nombres secrets et l’a scellée, comme une lettre sous enveloppe. À chaque lancer, chacun montre son nombre suivant, et leur mélange donne le dé.
    Un nombre qui n’est pas celui de l’enveloppe est repéré aussitôt. Personne ne peut donc choisir un lancer où entre votre nombre, ni le connaître avant que vous l’ayez montré.
    Qui montre en dernier ne voit le lancer qu’une fois son nombre reçu par quelqu’un d’autre. Un programme modifié pourrait regarder avant, et quitter la table à la place. Ce lancer est alors annulé, et figure sur cette page. Les lancers faits sans vous aussi : les autres pouvaient les connaître d’avance.
fair-alone =
    Avant la partie, cet ordinateur a écrit une longue liste de nombres secrets et l’a scellée, comme une lettre sous enveloppe. Chaque lancer vient du nombre suivant, quels que soient le joueur et la position.
    Les joueurs de l’ordinateur ne voient jamais la liste. Entre amis, chaque ordinateur y mêle sa propre liste scellée.
fair-roll = Lancer { $number } sur { $count }
fair-pick = Lancer à vérifier
fair-share = { $name } a bien montré le nombre scellé avant la partie.
fair-checked = Votre ordinateur en a déduit le lancer lui-même. Tout concorde.
fair-without = Lancé sans { $names }, pour qui rien ne prouve qu’il est honnête.
fair-without-you = Lancé sans vous, par { $names }. Rien ne prouve qu’il n’était pas connu d’avance.
fair-gaps = Quand il manquait quelqu’un
fair-absent = Lancers faits sans { $name } : { $count }.
fair-void = Le lancer suivant le numéro { $before } a été annulé : il manquait le nombre de { $names }, qui pouvait le connaître.
fair-show-hashes = Voir les empreintes
fair-hide-hashes = Masquer les empreintes
fair-game-id = Identifiant de la partie
fair-anchor = { $name } : le sceau (fin d’une chaîne SHA-256)
fair-link = { $name } : maillon { $number } de cette chaîne
fair-seed = Le mélange qui a donné le dé
fair-verify = Chacun peut vérifier toute une partie à partir de son fichier, avec « cavalcade verify ».
fair-faces = Les faces sorties
fair-faces-about = Avec des dés honnêtes, chaque barre s’arrête dans la bande verte 99 fois sur 100. Vu le nombre de barres, il arrive que le hasard en fasse sortir une de peu.
fair-counts = Sorties : { $counts }. Le hasard permet de { $low } à { $high }.

## Review

review = Chance ou talent ?
review-working = Analyse de la partie…
review-nothing = Aucun lancer n’a été joué : il n’y a rien à analyser.
review-points = { $signed } { $size ->
        [one] point
       *[other] points
    }
review-good-luck = Surtout de la chance pour { $name }.
review-resigned = Ni chance ni talent : { $name } a abandonné.
review-absent = Ni chance ni talent : { $name } n’était pas là.
review-expelled = Ni chance ni talent : { $name } a triché.
review-board-only = Les chances ci-dessous ne tiennent compte que du plateau.
review-bad-luck = Surtout de la malchance pour { $name }.
review-good-play = Surtout du talent pour { $name }.
review-own-mistakes = Surtout des erreurs pour { $name }.
review-others-moves = Surtout les coups des autres contre { $name }.
review-worth = Les dés ont valu { $luck }, ses choix { $choices }, et ceux des autres { $others }.
review-chances = Chances de gagner
review-rolls = Lancers
review-after = Après le lancer { $roll } :
review-accounts = Hasard et choix
review-accounts-about = Ce qui a fait varier les chances de chacun, en points. Ses choix sont comparés au meilleur coup.
review-best = Meilleur coup : { $best } sur { $decisions }
review-start = Au départ
review-luck = Les dés
review-choices = Ses choix
review-others = Choix des autres
review-end = À la fin
review-mistakes = Les coups les plus coûteux
review-no-mistake = Aucun meilleur coup n’a été trouvé.
review-mistake = Lancer { $number }, résultat { $roll } : { $whole },{ $tenths } points perdus
review-played = Joué : { $phrase }
review-better = Mieux : { $phrase }

## Checking the connection

check = Tester ma connexion
check-title = Votre connexion
check-running = Test en cours…
check-running-about = Cavalcade vérifie si vos amis peuvent vous joindre depuis chez eux. Cela prend jusqu’à 15 secondes.
check-again = Tester à nouveau
check-yes = Vos amis peuvent entrer de partout
check-direct = Le code et le lien marchent tous deux, et vos amis vous joignent directement.
check-relayed = Le code et le lien marchent tous deux. Vos amis passent par un relais, puis se connectent directement si les deux box le permettent.
check-relayed-only = Le code et le lien marchent tous deux, par un relais. La partie risque d’y rester, et un relais public ne transmet pas la voix.
check-link = Il faut le lien à vos amis
check-link-about = On peut vous joindre, mais sans point de rencontre le code ne marche que sur ce réseau. Envoyez toute l’invitation.
check-no = Vos amis ne peuvent pas entrer de chez eux
check-nearby = Cavalcade a été lancé avec « --network », qui le tient hors d’Internet. Lancez-le sans cette option.
check-point = Un point de rencontre répond.
check-no-point = Aucun point de rencontre n’a été joint.
check-relay = Un relais vous garde une place.
check-no-relay = Vous n’avez de place sur aucun relais.
check-open = Cet appareil est joignable directement.
check-not-open = Aucun accès direct n’a été trouvé, comme dans la plupart des foyers.
check-udp = Ce réseau laisse passer le trafic le plus rapide (UDP).
check-no-udp = Ce réseau bloque le trafic le plus rapide (UDP).
