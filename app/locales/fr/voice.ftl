voice = Discussion vocale
voice-turn-on = Allumer le micro
voice-turn-off = Couper le micro
voice-is-off = Micro coupé
voice-is-on = Micro allumé
voice-hold = Maintenez V ou ici
voice-speaking = On entend : { $names }
voice-level = Niveau du micro
voice-done = Terminé

voice-nobody = Il n’y a encore personne d’autre.
voice-mute = Couper le son de { $name }
voice-unmute = Rétablir le son de { $name }
voice-volume = Volume de { $name }
voice-percent = Volume { $percent } %
voice-muted = Son coupé
voice-muted-stranger = Son coupé, ne vous entend pas
voice-limited = Pas de voix : relais trop limité
voice-limited-names = Pas de voix avec { $names } : le relais suffit seulement au jeu.

voice-activation = Dès que je parle
voice-push = Appuyer pour parler (V)
voice-microphone = Micro
voice-speakers = Haut-parleurs
voice-system-device = Le choix du système
voice-absent-device = Un appareil débranché
voice-try = Essayer le micro
voice-stop-trying = Arrêter
voice-privacy = Votre micro reste fermé tant que vous ne l’allumez pas à une table.

voice-microphone-missing = Aucun micro trouvé. Branchez-en un, ou choisissez-en un autre.
voice-microphone-lost = Le micro a été débranché ou s’est arrêté : il est maintenant coupé.
voice-microphone-silent = Le micro ne donne aucun son. Vérifiez son interrupteur et les réglages de confidentialité du système.
voice-speakers-missing = Aucun haut-parleur trouvé : vous ne pouvez pas entendre les autres.
voice-speakers-lost = Les haut-parleurs ont été débranchés ou se sont arrêtés. Recherche d’une autre sortie…
voice-refused = { $device } : accès refusé. Autorisez Cavalcade dans les réglages de confidentialité du système.
voice-busy = { $device } : un autre programme s’en sert.
voice-unsupported = { $device } : format de son non pris en charge. Choisissez un autre appareil.
