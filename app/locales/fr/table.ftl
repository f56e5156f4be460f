## Home

your-name = Votre prénom
home-name = Écran d’accueil. Entrée joue contre l’ordinateur
unnamed = Jockey
home-game = Jeu
home-french = Le jeu français
home-vietnamese = Le jeu vietnamien
variant-standard = Standard
variant-traditional = Traditionnel
variant-one-die = Un dé
variant-two-dice = Deux dés
home-players = Joueurs
home-variant = Variante
home-length = Durée
seating-opposite = Deux joueurs, face à face
seating-side-by-side = Deux joueurs, côte à côte
seating-three = Trois joueurs
seating-four = Quatre joueurs
seating-teams = Deux contre deux
seating-teams-short = 2 c. 2
home-computer = Niveau de l’ordinateur
home-rules =
    { $changes ->
        [0] Règles maison
       *[other] Règles maison ({ $changes })
    }
length-short = Courte
length-full = Complète
length-choice = { $name } : { $horses } chevaux chacun, environ { $length }
play-computer = Jouer contre l’ordinateur
invite-friends = Inviter des amis
join = Rejoindre
same-screen = Même écran
quick-match = Avec des inconnus
continue = Reprendre
unfinished-about = Avec { $names }, { $date }
journal-damaged = Cette partie est abîmée, ou demande un Cavalcade plus récent. Le fichier est conservé.
journal-in-use = Cette partie est ouverte dans une autre fenêtre de Cavalcade.
discard = Supprimer cette partie
discard-title = Supprimer cette partie ?
discard-about = Vous ne pourrez plus la reprendre. Ce qui a été joué reste dans l’historique.
discard-keep = La garder
discard-confirm = Supprimer
open-room =
    { $free ->
        [one] { $game }, 1 place libre
       *[other] { $game }, { $free } places libres
    }
open-room-join = S’asseoir
nearby-seeks = Cherche une partie de { $game }
nearby-players = Cherche une partie de { $game }, à { $players }
nearby-full = { $game }, complet
nearby-playing = { $game }, partie en cours

## Joining

join-title = Rejoindre un salon
join-about = Tapez le code, ou collez le lien ou tout le message reçu.
join-name-about = On vous invite à une partie. Comment les autres doivent-ils vous appeler ?
join-in-program = Ouvrir dans le Cavalcade installé
join-field = Code ou lien
join-companion = Son prénom
join-add-companion = Quelqu’un d’autre joue sur cet écran
join-play = Prendre place
join-watch = Regarder
code-length = Un code a dix caractères, comme 7KQ2M-X9D4T. Celui-ci en a { $count } : vérifiez-le.
code-character = Un code ne contient jamais « { $character } » : vérifiez-le.
code-too-long = Ce texte est trop long. Ne collez que le code ou le lien.
code-missing = Il n’y a pas de code ici. Il ressemble à 7KQ2M-X9D4T.
joining = Connexion au salon
joining-meeting-point = Accéder au réseau
joining-searching = Trouver le salon
joining-connecting = Joindre ses joueurs
joining-entering = Demander une place
joining-damaged = Ce lien est coupé ou abîmé.
joining-failed = Impossible de rejoindre
joining-waiting = En attente de l’hôte
joining-removed = Vous n’êtes plus dans le salon
room-failed = La partie ne peut pas continuer
advice-meeting-point = Personne n’a ce salon sur ce réseau, et aucun point de rencontre ne répond sur Internet. Vérifiez le code et votre connexion, ou demandez le lien.
advice-meeting-point-page = Aucun point de rencontre ne répond sur Internet. Vérifiez votre connexion, ou demandez le lien.
advice-searching = Aucun salon n’a ce code. Vérifiez chaque caractère, et que le salon est encore ouvert. Le lien marche dans plus de cas que le code.
advice-connecting = Le salon a été trouvé, mais personne n’y répond encore. Un hôte sur téléphone doit revenir au jeu, et vous entrerez alors. Sinon, le salon est fermé, ou un pare-feu fait obstacle.
advice-damaged = Ce qui reste du lien ne mène pas au salon. Revenez en arrière, choisissez Avec des amis puis Rejoindre, et collez-le en entier.
link-broken = { joining-damaged } { $cause }
advice-entering = D’autres sont là, mais l’hôte n’a pas encore répondu. Un hôte sur téléphone doit revenir au jeu. S’il a quitté un salon où sont des joueurs, l’un d’eux prend le relais dans un instant.
advice-page = Personne ne répond dans ce salon. Si vous avez tapé son code, vérifiez chaque caractère. Si vous l’avez scanné, vérifiez que vous êtes sur le Wi-Fi de l’hôte. Sinon, le salon est peut-être fermé : demandez un nouveau lien.
advice-cannot-host = Cette page n’a aucun point de rencontre qu’un navigateur puisse joindre. Laissez un ami ouvrir le salon, ou changez de point de rencontre dans les réglages.
advice-network =
    Le réseau ne démarre pas. Vérifiez qu’un pare-feu ne bloque pas Cavalcade.
    { $cause }
advice-newer-journal = Cette partie a été enregistrée par un Cavalcade plus récent. Mettez celui-ci à jour.
advice-crashed = La partie s’est arrêtée sur une erreur interne. Ce qui a été enregistré peut être repris depuis l’accueil.
outdated-us = Un autre joueur a un Cavalcade plus récent. Mettez le vôtre à jour pour jouer ensemble.
outdated-page = Un autre joueur a un Cavalcade plus récent que cette page. Rechargez-la. Si cela ne suffit pas, scannez le code sur son écran.
outdated-them = Un autre joueur a un Cavalcade plus ancien. Demandez-lui de le mettre à jour.
refused-removed = L’hôte vous a retiré du salon.
refused-crowded = Le salon ne peut accueillir personne de plus. Réessayez plus tard.
refused-rules = L’hôte a proposé d’autres règles ou d’autres places que celles que vous cherchiez : vous avez quitté le salon.
refused-identity = Quelqu’un dans ce salon a la même identité que vous, ce qui arrive quand on copie un dossier de données. Prenez-en une nouvelle : vos parties et votre historique restent.
new-identity = Changer d’identité et entrer
try-again = Réessayer
cancel = Annuler
seeking = Recherche de joueurs
seeking-about = Toute personne qui cherche le même jeu, avec les mêmes règles et le même nombre de joueurs, vous rejoindra.
strangers = À plus de deux inconnus, la majorité peut être une seule personne, qui pourrait continuer sans vous.
seeking-count =
    { $count ->
        [1] Vous seulement, pour l’instant
       *[other] { $count } joueurs pour l’instant
    }
seeking-others = D’autres attendent aussi sur ce réseau
seeking-fill = Compléter avec l’ordinateur

## The lobby

lobby-yours = Votre salon
lobby-theirs = Chez { $name }
lobby-open = Place libre
lobby-open-about = En attente d’un ami
lobby-pair = { $colours } jouent ensemble
lobby-give-seat = Donner la place ({ $colour }) à l’ordinateur
lobby-open-seat = Ouvrir la place ({ $colour }) à un ami
lobby-start = Commencer la partie
lobby-starting = La partie commence…
lobby-waiting = { $name } va lancer la partie.
lobby-full = Tout le monde est là.
lobby-computer-fills =
    { $open ->
        [one] L’ordinateur prendra la place libre.
       *[other] L’ordinateur prendra les { $open } places libres.
    }
remove = Retirer { $name }
invite-code = Code du salon
invite-code-spelt = Code du salon : { $letters }
invite-copy = Copier l’invitation
invite-copied = Copié
invite-more = Inviter encore
invite-whatsapp = Envoyer sur WhatsApp
invite-qr = Le lien en code QR
invite-qr-enlarge = Cliquez pour agrandir ou réduire
invite-local = Dans un navigateur sur ce réseau : scannez le code, ou ouvrez
invite-local-pause = Un invité sur navigateur a besoin d’un ordinateur ici pour revenir après un rechargement ou une veille.
invite-needs-program = Avec Cavalcade installé
invite-no-page = Cette copie n’a pas de page pour téléphones. Les paquets en ont une, et app/play la construit.
invite-dead-end = L’ordinateur qui a fourni cette page est parti : plus personne ne peut entrer.
invite-message =
    Viens jouer à Cavalcade avec moi ! Installe-le sur un ordinateur, choisis Avec des amis puis Rejoindre, et colle tout ce message. Le code du salon est { $code }
    { $link }
invite-message-local =
    Viens jouer à Cavalcade avec moi ! Sur mon Wi-Fi, ouvre ceci dans un navigateur :
    { $page }
    Sinon, installe-le sur un ordinateur, choisis Avec des amis puis Rejoindre, et colle tout ce message. Le code du salon est { $code }
    { $link }
invite-message-page = Viens jouer à Cavalcade avec moi ! { $link }
reach-starting = Ouverture du salon…
reach-nearby = Vos amis sur ce réseau peuvent entrer.
reach-announcing = Vos amis sur ce réseau peuvent entrer. Ouverture sur Internet…
reach-announcing-page = Ouverture du salon. Restez un instant sur cet écran…
reach-internet = Vos amis peuvent entrer de partout. Dictez-leur le code, ou envoyez le lien.
reach-not-every-browser = Vos amis peuvent vous rejoindre de partout avec Cavalcade installé. Aucun relais convenant à tous les navigateurs n’a été trouvé.
reach-hindered = Seuls vos amis sur ce réseau sont sûrs de pouvoir entrer.
reach-hindered-page = Vos amis risquent de ne pas pouvoir entrer pour l’instant.
hindrance-offline = Cet appareil n’est pas connecté à Internet.
hindrance-no-meeting-point = Aucun point de rencontre ne répond. Vérifiez votre connexion.
hindrance-relay-down = Le relais est en panne. Attendez son retour, ou laissez un ami ouvrir le salon.
hindrance-relays-full = Aucun relais n’est libre. Laissez un ami ouvrir le salon.
hindrance-no-relay-offered = Le point de rencontre ne connaît aucun relais. Laissez un ami ouvrir le salon.
hindrance-wrong-clock = L’horloge de cet appareil avance trop. Réglez la date, l’heure et le fuseau horaire.

## People and chat

people = Joueurs
connection-here = Sur cet écran
connection-none = Sans liaison avec vous
connection-lost = Connexion perdue
connection-direct = Directe
connection-relayed = Par relais
connection-trip = { $route }, { $milliseconds } ms
trust-mine = Cette page vient de { $host } : vos dés ne sont honnêtes que si { $host } l’est. Pour mieux faire, installez Cavalcade ou prenez une page publiée.
trust-theirs = Sur une page de { $host } : ces dés ne sont honnêtes que si { $host } l’est. Le programme ou une page publiée fait mieux.
trust-somebody = quelqu’un d’autre
page-server-gone = Cette page vient de { $name }, qui est injoignable. Ne la rechargez pas : elle pourrait ne plus s’ouvrir.
watch-code = On peut entrer avec le code { $code }.
chat = Messages
chat-unread = Messages ({ $count })
chat-empty = Dites bonjour à la table.
chat-refused = Ce message n’est pas parti : vous écrivez trop vite.
chat-unsent = (pas encore envoyé)
chat-write = Écrire un message
chat-send = Envoyer
chat-spectator = { $name } (regarde)
chat-mute = { $name } : masquer ses messages
chat-unmute = { $name } : afficher ses messages
phrase-hello = Bonjour !
phrase-good-luck = Bonne chance !
phrase-well-played = Bien joué !
phrase-sorry = Pardon !
phrase-oh-no = Oh non !
phrase-your-turn = C’est à toi.
phrase-one-moment = Un instant.
phrase-good-game = Belle partie !

## Playing

moves = Coups
moves-row = { $number } : { $sentence }
tabs = À côté du plateau
moves-empty = Les lancers et les coups s’afficheront ici.
seat-summary = { $name } ({ $colour }) : { $places }
turn-board = Tourner le plateau
table-name = La table. T dit le tour, B le plateau et L le dernier coup
told-choice = Touche { $key }, { $place } : { $outcome }.
told-forced = Il n’y a qu’un coup possible.
told-finished = { $name } a rentré tous ses chevaux.
told-seconds = Secondes restantes : { $seconds }.
told-arrived = { $name } vient d’arriver.
told-gone = { $name } vient de partir.
told-chat = { $name } dit : { $words }
dice-box = Votre piste de dés
roll =
    { $dice ->
        [1] Lancer le dé
       *[other] Lancer les dés
    }
roll-short = Lancer
seat-you = Vous
seat-computer = Ordinateur, { $level }
seat-partner = Avec { $name }
seat-with = { $name }, avec { $partner }
seat-finished = Arrivé
seat-away = L’ordinateur remplace
seat-gone = A quitté la partie
seat-away-short = Hors ligne
seat-gone-short = A quitté
prompt-draw = Qui commence ?
prompt-your-turn = À vous
prompt-your-turn-named = À vous, { $name }
prompt-playing = { $name } joue
prompt-waiting = On attend { $name }
prompt-pick-horse = Choisissez un cheval
prompt-pick-horse-named = Choisissez un cheval, { $name }
prompt-pick-horse-how = Cliquez sur un cheval qui brille.
prompt-pick-square = Choisissez sa case
prompt-pick-square-how = Ce cheval a plusieurs coups. Cliquez sur sa case d’arrivée.
prompt-tap-horse = Touchez un cheval qui brille.
prompt-tap-square = Ce cheval a plusieurs coups. Touchez sa case d’arrivée.
prompt-tap-again = Ce cheval { $phrase }. Touchez-le encore pour jouer.
prompt-click-again = Ce cheval { $phrase }. Choisissez-le encore pour jouer.
play-shown = Jouer ce coup
prompt-try = Essai { $current } sur 3. Il faut { $roll } pour sortir un cheval.
prompt-again = Vous rejouez !
prompt-paused = En pause
prompt-regrouping = On vérifie qui est encore à table…
prompt-confirming = Chacun signe le résultat…
silent = { $names } : aucune nouvelle depuis quelques secondes…
seatless = { $name } n’a pas de place, mais prend part aux dés et aux votes.
prompt-watching = Vous regardez
back-to-rematch = Une autre partie ? Retour à la table
back-to-your-turn = À vous : retour au jeu
hint = Conseil
skip-to-end = Passer à la fin
show-result = Voir le résultat
result-name = Le résultat
see-board = Voir le plateau
rematch = Revanche
go-home = Accueil

## When somebody is missing

leave = Quitter
leave-game = Quitter cette partie ?
leave-alone = Vous pouvez la garder, et la reprendre plus tard depuis l’accueil.
leave-together = Si vous vous absentez ou gardez la partie, les autres le sauront. Ils attendent, ou l’ordinateur joue pour vous jusqu’à votre retour. Qui abandonne finit à la dernière place.
leave-stay = Continuer à jouer
step-away = M’absenter un instant
leave-for-good = Quitter pour de bon
leave-for-good-about = Quitter pour de bon, c’est abandonner pour tout le monde à cet écran. La victoire va à qui reste, même à l’ordinateur.
resign = Abandonner
resign-together = Abandonner pour tout cet écran
save-for-later = Garder pour plus tard
paused-title = La partie est en pause
paused-for = On attend { $names }.
paused-why = Impossible de joindre { $names }, et il reste trop peu de joueurs pour des dés honnêtes. La partie reprendra d’elle-même dès que possible.
paused-until-back = La partie reprendra d’elle-même dès que possible.
paused-may-be-over = Personne n’est encore venu. Demandez à { $names } de rouvrir la partie, ou d’entrer avec le code. Elle est peut-être aussi déjà finie.
paused-moved-on = Une nouvelle partie a repris à partir d’ici avec { $names } : celle-ci ne sera sans doute pas terminée.
paused-options = Que faire ?
paused-wait = Attendre
go-on = Continuer en nouvelle partie
go-on-alone = Finir contre l’ordinateur
go-on-waiting = En attente de l’accord des autres…
go-on-asked = Continuer a déjà été demandé par { $names }.
end-game = Arrêter la partie
held-up = La partie attend { $names } depuis deux minutes.
paused-go-on-about = Si vous continuez, l’ordinateur prend les places vides. Dans les deux cas, cette partie reste inachevée et l’historique dit qui l’a désertée.
away-saved = { $name } a gardé la partie pour plus tard.
away-asleep = L’appareil de { $name } est en veille.
away-stepped = { $name } s’absente un instant.
away-me = Les autres savent que vous n’êtes pas là.
away-me-replaced = L’ordinateur joue pour vous en votre absence.
waiting-for = La table attend { $names }.
play-on = Continuer sans attendre
roster-dropped = La table continue sans { $name } ; l’ordinateur prend le relais.
roster-left = { $name } a quitté la partie ; l’ordinateur prend le relais.
roster-resigned = { $name } a abandonné.
roster-returned = { $name } est de retour.
roster-cheated = { $name } a triché et quitte la table pour de bon : son programme { $offence }. La preuve est dans le fichier de la partie.
roster-lost-turn = { $name } perd son tour.
roster-void = Le lancer est refait.
roster-same = La table s’est regroupée.
caught = { $name } a triché : son programme { $offence }.
offence-two-stories = a raconté deux versions différentes
offence-false-link = a tenté de changer sa part d’un lancer
offence-illegal-move = a joué un coup que le dé ne permettait pas
offence-out-of-turn = a joué hors de son tour
idle = { $name } ne joue plus depuis un moment. Votes : { $votes } sur les { $needed } requis.
idle-me = Les autres vous attendent, et votent pour que l’ordinateur vous remplace. Votes : { $votes } sur les { $needed } requis.
idle-vote = Voter pour un remplacement
benched = En votre absence, les autres ont voté pour que l’ordinateur vous remplace.
benched-return = Reprendre ma place
knocking = { $name } a décroché plusieurs fois, et ne peut revenir qu’avec l’accord de tous.
knocking-me = Vous avez décroché plusieurs fois, et ne pouvez revenir qu’avec l’accord de tous.
knocking-welcome = Accepter son retour
objectable = { $name } décroche souvent, ce qui a coûté { $rolls } lancers. Son retour est accepté si personne ne s’y oppose.
object = M’opposer à son retour
drops = { $name } a décroché { $count } fois.
other-copy-title = Partie ouverte ailleurs
other-copy = Une autre copie de Cavalcade joue à votre place : celle-ci s’est donc arrêtée. Pour jouer ici, fermez l’autre, puis reprenez depuis l’accueil.
other-copy-stood-back = Cette partie était aussi ouverte dans une autre copie de Cavalcade, qui s’est arrêtée. Vous continuez ici.
storage-not-saved = La partie n’est pas enregistrée : une fois fermée, elle ne pourra pas être reprise.
storage-waiting = La partie ne peut pas être enregistrée, et attend de pouvoir l’être.
storage-no-record = Le fichier de la partie n’a pas pu être enregistré.
storage-no-room = Le salon n’est pas enregistré : vous ne pourrez pas le retrouver tel quel.
storage-advice = Vérifiez le dossier de données, et qu’il reste de la place sur son disque.
storage-advice-page = Libérez de la place sur cet appareil, et autorisez ce site à stocker des données.
