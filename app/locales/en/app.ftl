## The page as an app

install = Install as an app
install-about = Cavalcade then opens from your home screen, and plays with no network.
install-by-menu = Open the browser’s menu, and choose Install or Add to Home screen.
install-by-share = Tap the browser’s Share button, and then Add to Home Screen.
install-own-storage = The app starts empty. To take your key and History along, export a backup here, and open it in the app’s Settings.
web-view = This is another app’s browser. Before you play, choose Open in browser from its menu: your seat and your games would not follow you later.
outdated-app = Another player has a newer Cavalcade than this page. Save any game for later and go to Home, where it updates by itself.
advice-socket = This browser has loaded the page, but cannot open the game’s connection to the same place. Some versions of Safari do this. Open the link in another browser.
copy-failed = Not copied

## Invitations

invite-share = Send invitation
invite-download = You can get Cavalcade at { $address }
invite-mobile-data = If a phone cannot open it, turn its mobile data off.
invite-windows = Windows must also allow Cavalcade through its firewall.

## Backups

backup = Your key and History
backup-about = A backup is one file with your key, History, saved games and settings, which another browser or computer can open. Whoever has it can play as you, so keep it to yourself.
backup-export = Export a backup
backup-open = Open a backup…
backup-kind = Cavalcade backup
backup-title = Open this backup?
backup-key = Key { $key }
backup-holds = Games in History: { $records }. Saved games: { $saved }.
backup-choice = All that is here stays. If you play as this person, this device takes their key, name and settings.
backup-become = Play as this person
backup-only-add = Only add the games
backup-working = Checking and adding the games…
backup-imported = The backup is in. Games and rooms added: { $added }. Here already: { $known }.
backup-skipped = Some of its files are damaged or need a newer Cavalcade ({ $count }). Keep the backup.
backup-unopened = This backup cannot be opened. { $cause }
backup-not-made = The backup could not be made. { $cause }
backup-not-whole = Not all of the backup is in, so open it again. { $cause }
backup-damaged = It is damaged or cut short. Export it again.
backup-too-large = A backup holds at most { $size } MB. Export some old games from History, and delete them.
backup-in-use = Another Cavalcade window is in a room. Close it first.
backup-in-room = Leave the room before you export or open a backup.
backup-not-here = This page came from another player, who could read your key. Open the backup in the program, or on a published page.
