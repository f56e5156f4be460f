## Home

company = Qui joue ?
company-computer = Moi et l’ordinateur
company-same-screen = Nous, sur cet écran
company-friends = Avec des amis
home-name-plain = Écran d’accueil
play-together = Jouer ensemble
seating-count = { $count } joueurs
seat-look = Avatar et couleur ({ $colour })
seat-to-person = Donner la place ({ $colour }) à une personne
pairs = { $first } jouent contre { $second }.
pick-face = Choisir un avatar
pick-colour = Choisir une couleur

## Faces

face-fox = Renard
face-cat = Chat
face-rabbit = Lapin
face-bear = Ours
face-panda = Panda
face-frog = Grenouille
face-pig = Petit cochon
face-owl = Hibou
face-tiger = Tigre
face-buffalo = Buffle
face-chick = Poussin
face-mouse = Souris

## At the board

race-lane = { $name } a parcouru { $percent } %
shout-capture = À l’écurie !
shout-home = Tous rentrés !
take-back = Annuler
walk = Compter
walk-title = On compte !
walk-on = Case suivante
walk-left = Cases restantes : { $squares }.
details = Détails
details-hide = Masquer les détails
phrase-ha-ha = Ha ha !

## A first game

explain = Expliquer le jeu
explain-about = Chaque chose est expliquée une fois, quand elle se produit.
explain-stop = Ne plus expliquer
lesson-goal = Faites faire le tour à vos chevaux, puis montez l’escalier de votre couleur.
lesson-entry = Il faut { $roll } pour sortir un cheval. Tout le monde doit patienter !
lesson-running = Votre cheval est sorti ! Il avancera d’autant de cases que votre lancer.
lesson-again = Quelle chance : vous relancez.
lesson-choosing = À vous de choisir : chaque cheval qui brille peut jouer.
lesson-walking = Pour compter les cases, commencez par le fer à cheval devant un cheval.
lesson-taking-back = Ce n’était pas le bon cheval ? On peut annuler jusqu’au prochain lancer.
lesson-capture = Un cheval qui tombe pile sur un cheval adverse le renvoie à l’écurie.
lesson-lane-free = En haut de l’escalier ! Il y est à l’abri, mais ne peut pas dépasser l’arrivée.
lesson-lane-numbered = Place à l’escalier ! Pour atteindre une marche, faites son numéro.

## The television

be-television = Faire de cet écran la télévision
television-welcome = Bienvenue au tournoi
television-scan = Scannez pour jouer
television-arrived = Voici { $name } !
television-final = La finale
television-final-next = Place à la finale, où les premiers se retrouvent.
television-finalists = Les finalistes
television-top-table = Les premiers

## Sharing

share = Partager
share-picture = Enregistrer l’image
share-text = Copier le texte
