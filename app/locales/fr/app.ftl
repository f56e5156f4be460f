## The page as an app

install = Installer l’application
install-about = Cavalcade s’ouvre alors depuis l’écran d’accueil, et fonctionne sans réseau.
install-by-menu = Ouvrez le menu du navigateur, et choisissez Installer ou Ajouter à l’écran d’accueil.
install-by-share = Touchez le bouton Partager du navigateur, puis Sur l’écran d’accueil.
install-own-storage = L’application démarre vide. Pour emporter votre clé et votre historique, exportez ici une sauvegarde, puis ouvrez-la dans les réglages de l’application.
web-view = Ceci est le navigateur d’une autre application. Avant de jouer, choisissez Ouvrir dans le navigateur dans son menu : votre place et vos parties ne vous suivraient pas ensuite.
outdated-app = Un autre joueur a un Cavalcade plus récent que cette page. Gardez votre partie pour plus tard et allez à l’accueil, où la mise à jour se fait toute seule.
advice-socket = Ce navigateur a chargé la page, mais ne peut pas ouvrir la connexion du jeu au même endroit. Certaines versions de Safari font cela. Ouvrez le lien dans un autre navigateur.
copy-failed = Copie refusée

## Invitations

invite-share = Envoyer l’invitation
invite-download = Tu trouveras Cavalcade sur { $address }
invite-mobile-data = Si un téléphone ne l’ouvre pas, coupez ses données mobiles.
invite-windows = Le pare-feu de Windows doit aussi autoriser Cavalcade.

## Backups

backup = Votre clé et votre historique
backup-about = Une sauvegarde est un seul fichier avec votre clé, votre historique, vos parties en cours et vos réglages, qu’un autre navigateur ou ordinateur peut ouvrir. Qui la possède peut jouer à votre place : gardez-la pour vous.
backup-export = Exporter une sauvegarde
backup-open = Ouvrir une sauvegarde…
backup-kind = Sauvegarde de Cavalcade
backup-title = Ouvrir cette sauvegarde ?
backup-key = Clé { $key }
backup-holds = Parties dans l’historique : { $records }. Parties en cours : { $saved }.
backup-choice = Tout ce qui est ici reste. Si vous jouez sous ce nom, cet appareil prend la clé, le nom et les réglages de la sauvegarde.
backup-become = Jouer sous ce nom
backup-only-add = Ajouter seulement les parties
backup-working = Vérification et ajout des parties…
backup-imported = La sauvegarde est reprise. Parties et salons ajoutés : { $added }. Déjà présents : { $known }.
backup-skipped = Certains de ses fichiers sont abîmés ou demandent un Cavalcade plus récent ({ $count }). Gardez la sauvegarde.
backup-unopened = Impossible d’ouvrir ce fichier de sauvegarde. { $cause }
backup-not-made = La sauvegarde n’a pas pu être faite. { $cause }
backup-not-whole = La sauvegarde n’est pas reprise en entier : ouvrez-la de nouveau. { $cause }
backup-damaged = Il est abîmé ou tronqué. Exportez-le de nouveau.
backup-too-large = Une sauvegarde contient au plus { $size } Mo. Exportez d’anciennes parties de l’historique, puis supprimez-les.
backup-in-use = Une autre fenêtre de Cavalcade est dans un salon. Fermez-la d’abord.
backup-in-room = Quittez le salon avant d’exporter ou d’ouvrir une sauvegarde.
backup-not-here = Cette page vient d’un autre joueur, qui pourrait lire votre clé. Ouvrez la sauvegarde dans le programme, ou sur une page publiée.
