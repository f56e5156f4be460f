## Thay đổi phòng

done = Xong
lobby-change = Thay đổi
lobby-changed = Chủ phòng vừa đổi. { $changes }
terms-title = Đổi trò chơi
terms-about = Khách sẽ thấy những gì bạn đổi.
lobby-unused = Không chơi
lobby-take = Chơi màu { $colour }
lobby-add-seat = Thêm chỗ ({ $colour })
lobby-close-seat = Bỏ chỗ ({ $colour }) khỏi ván
lobby-watch = Nhường chỗ và ngồi xem
lobby-sit = Chơi ván sau
lobby-queue = Chờ chỗ trống
lobby-listed = Hiện trong mạng này
swap-with = Đổi chỗ với { $name }
swap-waiting = Bạn đã xin đổi chỗ với { $name }.
swap-asked = { $name } ({ $colour }) muốn đổi chỗ với bạn.
swap-accept = Đồng ý
swap-decline = Không, cảm ơn
swap-declined = Người kia không muốn đổi, nên bạn vẫn ngồi chỗ cũ.
withdraw = Thôi
companion-add = Thêm người chơi chung máy
companion-about = Mọi người thay phiên chơi trên máy này, ai cũng có chỗ và điểm riêng.
rename = Đổi tên của tôi
rename-about = Dù bạn tên gì, bạn bè vẫn nhận ra bạn qua khóa. Khóa của bạn là { $fingerprint }.
remove-title = Mời { $name } ra?
remove-about = Người này sẽ không vào lại phòng được, trừ khi bạn hoàn tác.
remove-yes = Mời ra
removed = Bạn đã mời { $name } ra.
removed-undo = Hoàn tác
room = Phòng
part-host = Chủ phòng
part-watching = Đang xem
part-waiting = Đang chờ chỗ
part-ready = Muốn chơi lại
part-gone = Đã rời phòng
leave-room = Rời phòng?
leave-relaying = Máy tính này đang giữ kết nối cho { $names }. Nếu bạn rời đi, họ có thể không chơi tiếp được.
leave-party = Giải chưa kết thúc, và các vòng sau sẽ không có bạn.
leave-anyway = Vẫn rời đi
leave-room-stay = Ở lại
introduce-title = Trước khi bắt đầu
introduce-about = Mọi người nên gọi bạn là gì?

## Giữa hai ván

back-to-lobby = Về phòng
watch-game = Xem ván đang chơi
rematch-asked =
    { $count ->
       *[other] { $names } muốn chơi lại.
    }
rematch-waiting = Đang chờ { $names } đồng ý.
rematch-mine = Bạn đã đề nghị chơi lại.
rematch-open-seat = Còn chỗ trống, nên ván mới chờ có người ngồi vào.
rematch-computer = Để máy chơi
lobby-still-playing =
    { $count ->
       *[other] { $names } vẫn đang chơi.
    }
lobby-away = Đang chờ { $names } quay lại.
lobby-late = Ván chưa bắt đầu được vì máy của { $names } không trả lời.
lobby-no-host = Sắp có người khác làm chủ phòng.
start-without = Bắt đầu không chờ…
start-without-title = Bắt đầu mà không chờ?
start-without-table = Máy sẽ chơi ván này thay cho { $names }, và ván vẫn được tính vào tỉ số.
start-without-party = Vòng này sẽ không có { $names }. Ai không chơi thì không có điểm vòng này.
start-without-yes = Vẫn bắt đầu
left-out-started = Ván này đã bắt đầu khi chưa có bạn.
left-out-late = Máy của bạn không trả lời kịp, nên ván đã bắt đầu mà không có bạn.
left-out-next = Bạn có chỗ trong ván sau.
left-out-full = Đã hết chỗ. Có chỗ trống là bạn được ngồi ngay.
left-out-companion = Có người ở máy này chưa có chỗ, và sẽ được ngồi ngay khi có chỗ trống.
outage-brief = Đang kết nối với phòng…
outage-everybody = Không liên lạc được với ai trong phòng. Có thể mạng của bạn bị ngắt. Bạn vẫn giữ chỗ.
outage-own = Nếu họ vẫn ở đó, hãy kiểm tra mạng của bạn.
outage-host = Không liên lạc được với chủ phòng { $name }. Nếu lâu quá, người khác sẽ làm thay.
take-over = Làm chủ phòng
host-left = Chủ phòng đã rời đi. Phòng vẫn tiếp tục với chủ phòng mới.
port-lost = Một chương trình khác đang dùng cổng { $port }, nên điện thoại nào trong phòng này cũng không quay lại được. Hãy đóng chương trình đó và mở lại Cavalcade.
score-evening = Số ván thắng
score-two = Tỉ số: { $first }–{ $second }
score-summary = Số ván thắng: { $wins }
score-unfinished = { $count } ván chưa xong
new-score = Tính lại từ đầu
new-score-title = Tính điểm lại từ đầu?
new-score-about = Mọi người sẽ được báo và bắt đầu lại từ số không. Các ván đã chơi vẫn còn trong Lịch sử.
new-score-yes = Tính lại
new-score-begun = Điểm được tính lại từ đầu. Điểm cũ nằm trong Lịch sử.
score-wins = thắng { $wins }/{ $games }
scoreboard = Bảng điểm toàn màn hình
scoreboard-code = Mã phòng { $code }
scoreboard-line = { $rank }: { $name }, { $points } điểm

## Phòng được giữ lại

keep-room = Giữ phòng này
keep-rename = Đổi tên phòng
keep-name = Tên phòng
keep-about = Khi có tên, phòng sẽ ở lại màn hình chính của mọi người ở đây.
keep-done = Phòng này có trên màn hình chính của bạn. Lần sau, ai đến trước sẽ mở phòng.
kept-enter = Vào
kept-forget = Quên { $name }
kept-forget-about = Phòng chỉ mất khỏi màn hình chính của bạn. Bạn vẫn vào lại được bằng mã { $code }.
kept-forget-yes = Quên đi
kept-not-forgotten = Không xóa được tệp của phòng. { $cause }
saved-party = Giải đấu, vòng { $round }/{ $rounds }
saved-room-alone = Phòng của bạn, { $date }
saved-room-others = { $count } người khác
saved-room-return = Quay lại
saved-room-forget = Quên phòng này
saved-room-title = Quên phòng này?
saved-room-about = Bạn sẽ cần mã phòng để vào lại. Các ván đã chơi vẫn còn trong Lịch sử.
saved-room-keep = Giữ lại
room-damaged = Phòng đã lưu này bị hỏng, hoặc cần bản Cavalcade mới hơn. Tệp vẫn được giữ lại.

## Giải đấu

party = Giải
party-title = Giải đấu từ 5 đến 16 người
party-about = Mọi người vào bằng một mã. Mỗi vòng chia thành các bàn ba hoặc bốn người, và những người dẫn đầu gặp nhau ở vòng cuối.
party-rounds = Số vòng
party-open = Mở giải đấu
party-yours = Giải đấu của bạn
party-theirs = Giải đấu của { $name }
party-scoring = Số vòng: { $rounds }. Mỗi ván, hạng nhất được 6 điểm, hạng chót không có điểm.
party-ahead = Sẽ chơi { $rounds } vòng
party-round = Vòng { $round }/{ $rounds }
party-after = Sau vòng { $round }/{ $rounds }
party-final = Bảng điểm chung cuộc
party-standings = Bảng điểm
party-table = Bàn { $number }
party-watch = Xem
party-watch-next = Xem bàn khác
party-finished = Đã xong
party-deal = Chia bàn vòng { $round }
party-dealing = Đang chia bàn…
party-sit = Chơi vòng sau
party-count =
    { $count ->
        [0] Chưa có ai đến.
       *[other] Đã có { $count } người.
    }
party-waiting = Đang chờ { $name } chia bàn.
party-playing = Còn { $tables } bàn đang chơi.
party-close = Khép vòng này
party-close-title = Khép vòng này?
party-close-about = Các ván đang chơi sẽ dừng ngay. Mỗi người được số điểm tương ứng với thế cờ của mình.
round-closed = Chủ phòng đã khép vòng này, nên ván của bạn dừng ở đây và được tính theo thế cờ hiện tại.
add-round = Thêm một vòng
party-over = Giải đã kết thúc.
party-won = Giải đã kết thúc. Hạng nhất: { $names }!
evening-over = Ván cuối đã kết thúc.
evening-won = Ván cuối đã kết thúc. Hạng nhất: { $names }!

## Vì sao một lần bấm không có tác dụng

reason-not-in-room = Bạn không còn ở trong phòng.
reason-not-host = Chỉ chủ phòng mới làm được việc này.
reason-among-strangers = Không thể thay đổi một ván ghép nhanh.
reason-at-party = Không làm được việc này trong giải đấu.
reason-no-rounds-planned = Phòng này không chơi theo số vòng định sẵn.
reason-rounds-planned = Ở đây chỉ chơi các ván của từng vòng.
reason-party-full = Một giải đấu chỉ có { $places } chỗ.
reason-no-rounds-left = Không còn vòng nào để chơi.
reason-too-many-rounds = Không thể thêm vòng nữa.
reason-game-on = Vẫn còn ván đang chơi.
reason-no-game-on = Ván đó không còn chơi nữa.
reason-no-game-yet = Chưa có ván nào được chơi.
reason-dealing = Ván mới đang bắt đầu rồi.
reason-somebody-awaited = Có người đã có chỗ nhưng đang vắng hoặc vẫn đang chơi.
reason-too-few-people = Mỗi vòng cần người chơi ở ít nhất hai máy.
reason-no-seat = Bạn không có chỗ trong ván đó.
reason-seat-taken = Vừa có người ngồi vào chỗ đó.
reason-unplayable = Không thể chơi với những chỗ ngồi và luật như vậy.
reason-names = Mỗi người chơi chung máy cần có tên khác nhau.
reason-no-such-person = Người đó không còn ở đây.
reason-host-is-there = Chủ phòng đã quay lại.
reason-nobody-missing = Bàn không còn chờ ai nữa.

## Bạn bè

friend = Đã chơi { $games } ván, tỉ số { $ahead }–{ $behind }
friend-renamed = Bạn từng biết với tên { $name }
friend-namesake = Trùng tên, khác khóa: không phải thiết bị bạn từng chơi cùng.
friend-namesake-page = Trùng tên với người bạn từng chơi cùng. Trang này có khóa mới ở mỗi phòng, hãy hỏi xem có đúng là họ không.
fingerprint = Khóa { $fingerprint }
link-maker = Là người tạo liên kết bạn đã mở
link-maker-missing = Người tạo liên kết không kết nối với bạn ở đây, hoặc đã tạo nó vào hôm khác. Hãy kiểm tra xem có đúng phòng không.
totals-others = Với người khác
totals-computer = Với máy
totals-won = Thắng { $wins }/{ $games }
totals-games = { $games } ván
totals-head-to-head = Đối đầu, điểm của bạn đứng trước
totals-games-with = Chỉ các ván với { $name }
totals-all-games = Tất cả
history-filter = Tìm tên hoặc trò chơi
history-no-match = Không có ván nào khớp.
delete = Xóa biên bản này
delete-about = Biên bản sẽ mất hẳn khỏi thiết bị này và khỏi thống kê của bạn.
delete-yes = Xóa đi
delete-failed = Không xóa được biên bản. { $cause }
records-taken-in = Các ván của những lần trước ({ $count }) nay nằm trong lịch sử của phòng này, chủ phòng khác không đọc được. Hãy xuất những ván bạn muốn giữ.
seeking-no-relay = Không có máy chuyển tiếp nào trả lời, nên chỉ tìm được người chơi trong mạng này. Người lạ ở nơi khác được kết nối qua máy chuyển tiếp để họ không thấy địa chỉ của bạn.
