-- macOS hands links and files to a program as events, which the window library does not pass on.
-- This helper receives them and starts the game with an ordinary argument.

on open location theLink
	startGame(theLink)
end open location

on open theFiles
	repeat with theFile in theFiles
		startGame(POSIX path of theFile)
	end repeat
end open

on startGame(theArgument)
	do shell script "open -n -b games.cavalcade --args " & quoted form of theArgument
end startGame
