voice = Trò chuyện thoại
voice-turn-on = Bật micrô
voice-turn-off = Tắt micrô
voice-is-off = Micrô đang tắt
voice-is-on = Micrô đang bật
voice-hold = Giữ V hoặc đây để nói
voice-speaking = Đang nói: { $names }
voice-level = Mức âm của micrô
voice-done = Xong

voice-nobody = Chưa có ai khác ở đây.
voice-mute = Tắt tiếng { $name }
voice-unmute = Bật tiếng { $name }
voice-volume = Âm lượng của { $name }
voice-percent = Âm lượng { $percent }%
voice-muted = Đã tắt tiếng
voice-muted-stranger = Đã tắt tiếng, không nghe thấy bạn
voice-limited = Không có tiếng: trạm chuyển tiếp yếu
voice-limited-names = Không thể nói chuyện với { $names }: trạm chuyển tiếp chỉ đủ cho ván cờ.

voice-activation = Gửi khi tôi nói
voice-push = Nhấn để nói (V)
voice-microphone = Micrô
voice-speakers = Loa
voice-system-device = Theo hệ thống
voice-absent-device = Một thiết bị chưa cắm
voice-try = Thử micrô
voice-stop-trying = Dừng
voice-privacy = Micrô luôn tắt cho đến khi bạn tự bật ở bàn chơi.

voice-microphone-missing = Không tìm thấy micrô. Hãy cắm micrô hoặc chọn cái khác.
voice-microphone-lost = Micrô bị rút ra hoặc ngừng hoạt động nên đã tắt.
voice-microphone-silent = Micrô không thu được tiếng. Hãy kiểm tra nút tắt tiếng và cài đặt quyền riêng tư của hệ thống.
voice-speakers-missing = Không tìm thấy loa nên bạn không nghe được người khác.
voice-speakers-lost = Loa bị rút ra hoặc ngừng hoạt động. Đang tìm loa khác…
voice-refused = { $device }: không được cấp quyền. Hãy cho phép Cavalcade trong cài đặt quyền riêng tư của hệ thống.
voice-busy = { $device }: chương trình khác đang dùng.
voice-unsupported = { $device }: không hỗ trợ định dạng âm thanh này. Hãy chọn thiết bị khác.
