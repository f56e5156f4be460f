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
lobby-listed = Hiện trong mạng này
swap-with = Đổi chỗ với { $name }
swap-waiting = Bạn đã xin đổi chỗ với { $name }.
swap-asked = { $name } ({ $colour }) muốn đổi chỗ với bạn.
swap-accept = Đồng ý
rename = Đổi tên của tôi
rename-about = Dù bạn tên gì, bạn bè vẫn nhận ra bạn qua khóa. Khóa của bạn là { $fingerprint }.
remove-title = Mời { $name } ra?
remove-about = Người này sẽ không vào lại phòng được, trừ khi bạn hoàn tác.
remove-yes = Mời ra
removed = Bạn đã mời { $name } ra.
removed-undo = Hoàn tác
close-title = Đóng phòng?
close-about = Phòng cũng đóng với khách của bạn, và mã sẽ hết dùng được.
close-party-about = Sẽ không còn đủ người để chơi tiếp, nên giải sẽ dừng.
close-yes = Đóng phòng
your-colour = Màu của bạn: { $colour }
introduce-title = Trước khi bắt đầu
introduce-about = Mọi người nên gọi bạn là gì?

## Giữa hai ván

back-to-lobby = Về phòng
score-evening = Tỉ số đến giờ
score-wins = thắng { $wins }/{ $games }
scoreboard = Bảng điểm toàn màn hình
scoreboard-code = Mã phòng { $code }
scoreboard-empty = Bảng điểm sẽ hiện khi có kết quả đầu tiên.
scoreboard-line = { $rank }: { $name }, { $points } điểm
export-all = Xuất tất cả biên bản
export-all-done = Đã lưu các biên bản. Lệnh “cavalcade standings” tính lại bảng điểm từ đó.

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

## Giải đấu

party = Giải
party-title = Giải đấu từ 5 đến 16 người
party-about = Mọi người vào bằng một mã. Mỗi vòng chia thành các bàn ba hoặc bốn người, và những người dẫn đầu gặp nhau ở vòng cuối.
party-rounds = Số vòng
party-open = Mở giải đấu
party-yours = Giải đấu của bạn
party-theirs = Giải đấu của { $name }
party-scoring = Số vòng: { $rounds }. Mỗi ván được tối đa một điểm, theo tỉ lệ những người cùng bàn xếp sau bạn.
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
        [1] Mới chỉ có bạn.
       *[other] Đã có { $count } người.
    }
party-waiting = Đang chờ { $name } chia bàn.
party-playing = Còn { $tables } bàn đang chơi.
party-close = Khép vòng này
party-close-title = Khép vòng này?
party-close-about = Giải sẽ không chờ các bàn còn đang chơi. Ván chưa xong thì không có điểm.
party-host-gone = Chủ giải đã đi, và không còn đủ người để chơi tiếp.
party-over = Giải đã kết thúc.
party-won = Giải đã kết thúc. Hạng nhất: { $names }!

## Bạn bè

friend = Đã chơi { $games } ván, tỉ số { $ahead }–{ $behind }
friend-renamed = Bạn từng biết với tên { $name }
friend-namesake = Trùng tên, khác khóa: không phải thiết bị bạn từng chơi cùng.
friend-namesake-page = Trùng tên với người bạn từng chơi cùng. Trang này có khóa mới ở mỗi phòng, hãy hỏi xem có đúng là họ không.
fingerprint = Khóa { $fingerprint }
link-maker = Là người tạo liên kết bạn đã mở
link-maker-missing = Người tạo liên kết không kết nối với bạn ở đây. Hãy kiểm tra xem có đúng phòng không.
totals-others = Với người khác
totals-computer = Với máy
totals-won = Thắng { $wins }/{ $games }
totals-games = { $games } ván
totals-head-to-head = Đối đầu, điểm của bạn đứng trước
totals-games-with = Chỉ các ván với { $name }
totals-all-games = Tất cả
totals-everybody = Xem mọi người
history-filter = Tìm tên hoặc trò chơi
history-no-match = Không có ván nào khớp.
delete = Xóa biên bản này
delete-about = Biên bản sẽ mất hẳn khỏi thiết bị này và khỏi thống kê của bạn.
delete-yes = Xóa đi
delete-failed = Không xóa được biên bản. { $cause }
