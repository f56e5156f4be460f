voice = Voice chat
voice-turn-on = Turn the microphone on
voice-turn-off = Turn the microphone off
voice-is-off = Microphone off
voice-is-on = Microphone on
voice-hold = Hold V or here to talk
voice-speaking = Speaking: { $names }
voice-level = Microphone level
voice-done = Done

voice-nobody = Nobody else is here yet.
voice-mute = Mute { $name }
voice-unmute = Unmute { $name }
voice-volume = Volume of { $name }
voice-percent = Volume { $percent }%
voice-muted = Muted
voice-muted-stranger = Muted, and cannot hear you
voice-limited = No voice: the relay is too limited
voice-limited-names = No voice with { $names }: the relay has room only for the game.

voice-activation = Send when I speak
voice-push = Push to talk (V)
voice-microphone = Microphone
voice-speakers = Speakers
voice-system-device = The system’s choice
voice-absent-device = A device that is not plugged in
voice-try = Try the microphone
voice-stop-trying = Stop
voice-privacy = Your microphone stays closed until you turn it on at a table.

voice-microphone-missing = No microphone was found. Plug one in, or choose another.
voice-microphone-lost = The microphone was unplugged or stopped, so it is now off.
voice-microphone-silent = The microphone gives no sound. Check its mute switch and your system’s privacy settings.
voice-speakers-missing = No speakers were found, so you cannot hear the others.
voice-speakers-lost = The speakers were unplugged or stopped. Looking for others…
voice-refused = { $device }: permission was refused. Allow Cavalcade in your system’s privacy settings.
voice-busy = { $device }: in use by another program.
voice-unsupported = { $device }: the sound format is not supported. Choose another device.
