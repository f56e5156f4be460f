## Everywhere

back = Quay lại
close = Đóng
previous = Trước
next = Sau
list-and = { $first } và { $last }
percent = { $percent }%

## Settings

settings = Cài đặt
settings-look = Giao diện và âm thanh
settings-playing = Khi chơi
settings-network = Mạng
settings-broken =
    Tệp cài đặt có một chỗ sai và chỗ đó được bỏ qua. Cài đặt sẽ không được lưu cho đến khi bạn sửa và mở lại trò chơi.
    { $cause }
settings-unsaved =
    Không lưu được cài đặt của bạn.
    { $cause }
not-started = Không thể bắt đầu ván cờ. { $cause }
task-failed = Một thao tác đã dừng vì lỗi nội bộ. Các ván đã lưu vẫn còn nguyên: hãy thử lại.
automatic = Tự động
language = Ngôn ngữ
theme = Chủ đề
theme-light = Sáng
theme-dark = Tối
text-size = Cỡ chữ
volume = Âm lượng
volume-level = Âm lượng: { $percent }%
speed = Tốc độ
speed-relaxed = Thong thả
speed-normal = Bình thường
speed-fast = Nhanh
speed-instant = Tức thì
auto-move = Tự đi
auto-move-about = Khi chỉ có một nước, máy đi giúp bạn.
auto-roll = Tự gieo
auto-roll-about = Xúc xắc tự gieo ngay khi tới lượt bạn.
click-twice = Bấm hai lần để đi
click-twice-about = Như trên điện thoại, lần bấm đầu chỉ cho xem nước đi.
my-stable-nearest = Chuồng của tôi ở gần
my-stable-nearest-about = Bàn cờ xoay để chuồng của bạn nằm ở góc dưới bên trái.
reduced-motion = Giảm chuyển động
reduced-motion-about = Không có gì lăn, nhảy hay bay.
meeting-points = Điểm hẹn riêng của bạn
meeting-points-field = Địa chỉ của điểm hẹn
meeting-points-about = Dán những gì lệnh “cavalcade relay” in ra. Đường dẫn của bạn mang theo điểm hẹn này; khách chỉ có mã thì cần đặt cùng điểm hẹn. Để trống thì dùng các điểm hẹn công cộng.
meeting-points-used = Số địa chỉ đang dùng: { $count }
meeting-points-wrong = Địa chỉ này chưa đầy đủ nên chưa được lưu. Địa chỉ có dạng /ip4/…/tcp/4001/p2p/12D3KooW…
stun-servers = Máy chủ STUN của riêng bạn
stun-servers-field = Địa chỉ của máy chủ STUN
stun-servers-about = Máy chủ này giúp trình duyệt kết nối thẳng với bạn ở nhà khác. Nếu để trống, các máy chủ công cộng sẽ được dùng.
stun-servers-wrong = Đây không phải tên máy kèm cổng nên chưa được lưu. Ví dụ: stun.example.org:3478
published-page = Trang dùng cho lời mời
published-page-field = Địa chỉ của trang
published-page-about = Nơi Cavalcade được công bố dưới dạng trang web. Khi đó đường dẫn của bạn mở được bằng mọi trình duyệt.
published-page-wrong = Đây không phải địa chỉ của một trang nên chưa được lưu. Địa chỉ có dạng https://example.org/cavalcade/
open-rooms = Hiện phòng của tôi trong mạng này
open-rooms-about = Ai dùng chung Wi-Fi cũng thấy phòng của bạn và vào được mà không cần mã.

## Results and records

rank =
    { $rank ->
        [1] Hạng nhất
        [2] Hạng nhì
        [3] Hạng ba
        [4] Hạng tư
       *[other] Hạng { $rank }
    }
result-winner = { $name } thắng!
result-winners = { $names } thắng!
result-unfinished = Ván chưa xong
result-you-resigned = Bạn đã xin thua
result-resigned = { $name } (xin thua)
result-cheated = { $name } (gian lận)
result-walked-out = { $name } đã bỏ đi.
result-by-resignation = Thắng vì đối thủ xin thua.
result-by-cheating = Thắng vì đối thủ gian lận bị loại.
result-nobody = Không ai thắng
result-away = { $name } (vắng mặt)
result-percent = { $percent }%
result-why-away = { $name } vắng mặt lúc kết thúc và máy đã gieo thay phần lớn số lượt, nên không được tính thắng hay điểm.
result-why-resigned = { $name } đã xin thua.
result-why-cheated = { $name } bị loại vì gian lận.
result-by-distance = Những ngựa đã về đích không được tính, nên người đi xa nhất trong số còn lại thắng.
result-level = Nếu ngang nhau, ai tới đó trước thì xếp trên.
result-by-forfeit = Đội đã về đích không được tính thắng, nên đội kia thắng.
result-by-partner = { $name } đã đưa hết ngựa về đích, nên cả đội thắng.
result-first-home = { $name } đã về đích đầu tiên nên vẫn được tính thắng.
result-distance = { $percent }% chặng đường
figures-captures = Số lần đá
figures-sixes = Số lần ra 6
figures-count = { $name }: { $count }
figures-time = Thời gian
figures-time-since = Từ khi bạn trở lại
figures-time-watched = Từ khi bạn vào xem
figures-duration = { $minutes } phút { $seconds } giây
history = Lịch sử
history-empty = Các ván đã xong sẽ hiện ở đây.
history-drop = Thả tệp của một ván hoặc một buổi chơi vào cửa sổ này để mở.
history-open-file = Mở biên bản…
history-replay = Xem lại
history-loading = Đang kiểm tra biên bản…
history-unread = Đang kiểm tra biên bản… còn { $count }. Thống kê sẽ hiện sau đó.
running-table = Bảng tổng sắp
totals-people = Những người chơi trên máy này
totals-rooms = Phòng đã giữ
totals-table-of = Bảng tổng sắp của { $name }
totals-evenings = { $evenings } buổi chơi
totals-more = Xem thêm
evening = Một buổi chơi với bạn bè
evening-party = Một giải đấu
evening-open = Bảng điểm và các ván
evening-standings = Bảng điểm
evening-round = Vòng { $round }
evening-points = { $points } điểm
evening-abandoned = { $games } ván dở
evening-others = và { $people } người nữa
evening-by-wins = Xếp theo số ván thắng.
evening-by-points = Xếp theo điểm, rồi số ván thắng, rồi thành tích đối đầu.
evening-missing = Số ván đã chia mà không có biên bản ở đây: { $games }.
export-evening = Xuất tất cả thành một tệp
evening-delete = Xóa các ván này
evening-delete-about = Bảng điểm và mọi ván trong đó sẽ mất hẳn khỏi thiết bị này và khỏi thống kê của bạn.
evening-delete-yes = Xóa hết
record-keep = Lưu vào lịch sử của tôi
record-kept = Đã có trong lịch sử của bạn.
record-not-kept = Không lưu được. { $cause }
record-zip = Đây là tệp nén zip. Hãy giải nén rồi mở tệp bên trong.
date = { $day }/{ $month }/{ $year }, { $time }
export = Xuất biên bản
export-done = Đã lưu vào { $path }.
export-failed =
    Không lưu được vào { $path }.
    { $cause }
record-kind = Biên bản Cavalcade
record-no-dialog = Hệ thống này không có hộp chọn tệp. Biên bản của bạn nằm trong { $folder }. Lệnh “cavalcade TỆP” sẽ mở một biên bản.
record-unopened = Không mở được { $path }. { $cause }
file-gone = Không tìm thấy tệp này.
file-unreadable = Trình duyệt không đọc được tệp đó.
record-not-one = Đây không phải biên bản Cavalcade.
record-version = Tệp cần bản Cavalcade mới hơn, hoặc đã hỏng. Hãy cập nhật rồi thử lại.
record-newer = Tệp cần bản Cavalcade mới hơn. Hãy cập nhật rồi thử lại.
record-damaged = Tệp đã hỏng hoặc bị sửa. Hãy xin bản khác từ một người chơi ván đó.
replay-verified = Mọi lần gieo, nước đi và chữ ký đều hợp lệ.
replay-unconfirmed = Thắng, chưa xác nhận: có người chưa ký nước cuối.
replay-position = Thời điểm trong ván
replay-name = Một ván đã ghi
replay-first = Đầu ván
replay-last = Cuối ván
replay-play = Phát
replay-pause = Tạm dừng
replay-mistake = Nước sai: mất { $whole },{ $tenths } điểm.

## Are the dice fair?

fair = Xúc xắc công bằng chứ?
fair-how = Không ai nắm xúc xắc
fair-together =
    Trước ván, máy của mỗi người viết một dãy dài các số bí mật rồi niêm phong, như thư bỏ vào phong bì. Mỗi lần gieo, ai cũng mở số kế tiếp của mình, và các số được trộn lại thành kết quả.
    Số nào khác với số đã niêm phong sẽ bị phát hiện ngay. Vì vậy không ai chọn được lần gieo có số của bạn, hay biết kết quả trước khi bạn mở số.
    Người mở sau cùng chỉ thấy kết quả khi đã có người khác nhận được số của họ. Nếu sửa chương trình, họ có thể xem trước rồi bỏ đi thay vì mở. Lần gieo đó bị hủy và được ghi ở trang này. Những lần gieo khi vắng bạn cũng được ghi, vì người khác có thể biết trước.
fair-alone =
    Trước ván, máy này viết một dãy dài các số bí mật rồi niêm phong, như thư bỏ vào phong bì. Mỗi lần gieo lấy số kế tiếp trong dãy, bất kể ai gieo và thế cờ ra sao.
    Các đấu thủ máy không hề thấy dãy số. Khi bạn chơi với bạn bè, máy của mỗi người trộn thêm một dãy niêm phong riêng.
fair-roll = Lần gieo { $number } trên { $count }
fair-pick = Lần gieo cần kiểm tra
fair-share = Số của { $name } đúng là số đã niêm phong trước ván.
fair-checked = Máy của bạn đã tự tính ra kết quả từ đó. Tất cả đều khớp.
fair-without = Gieo khi vắng { $names }, nên với họ không có gì chứng minh là công bằng.
fair-without-you = Do { $names } gieo khi vắng bạn. Không có gì chứng minh họ không biết trước.
fair-gaps = Khi có người vắng
fair-absent = Số lần gieo khi vắng { $name }: { $count }.
fair-void = Lần gieo sau lần thứ { $before } bị hủy: { $names } rời đi mà chưa mở số, và có thể đã thấy kết quả.
fair-show-hashes = Xem mã băm
fair-hide-hashes = Ẩn mã băm
fair-game-id = Mã của ván
fair-anchor = { $name }: dấu niêm phong (cuối chuỗi SHA-256)
fair-link = { $name }: mắt xích { $number } của chuỗi đó
fair-seed = Giá trị trộn cho ra kết quả
fair-verify = Ai cũng có thể kiểm tra cả ván từ biên bản, bằng lệnh “cavalcade verify”.
fair-faces = Các mặt đã ra
fair-faces-about = Với xúc xắc công bằng, mỗi cột dừng trong dải xanh 99 trên 100 lần. Có nhiều cột nên thỉnh thoảng một cột lệch ra chút ít vẫn là do may rủi.
fair-counts = Đã ra: { $counts }. May rủi cho phép từ { $low } đến { $high }.

## Review

review = May hay giỏi?
review-working = Đang phân tích ván cờ…
review-nothing = Chưa có lần gieo nào nên không có gì để phân tích.
review-points = { $signed } { $size ->
       *[other] điểm
    }
review-good-luck = Chủ yếu là { $name } gặp may.
review-resigned = Không do may rủi hay nước đi: { $name } đã xin thua.
review-absent = Không do may rủi hay nước đi: { $name } đã vắng mặt.
review-expelled = Không do may rủi hay nước đi: { $name } đã gian lận.
review-board-only = Cơ hội thắng bên dưới chỉ tính theo bàn cờ.
review-bad-luck = Chủ yếu là { $name } gặp xui.
review-good-play = Chủ yếu là { $name } đi hay hơn.
review-own-mistakes = Chủ yếu là { $name } đi sai.
review-others-moves = Chủ yếu là nước đi của người khác bất lợi cho { $name }.
review-worth = Xúc xắc đem lại { $luck }, nước mình chọn { $choices }, còn nước người khác chọn { $others }.
review-chances = Cơ hội thắng
review-rolls = Lần gieo
review-after = Sau lần gieo { $roll }:
review-accounts = May rủi và lựa chọn
review-accounts-about = Điều gì đã làm thay đổi cơ hội của mỗi người, tính theo điểm. Nước mình chọn được so với nước hay nhất.
review-best = Nước hay nhất: { $best } trên { $decisions }
review-start = Lúc đầu
review-luck = Xúc xắc
review-choices = Mình chọn
review-others = Người khác chọn
review-end = Lúc cuối
review-mistakes = Những nước đáng tiếc nhất
review-no-mistake = Không tìm thấy nước nào hay hơn.
review-mistake = Lần gieo { $number }, ra { $roll }: mất { $whole },{ $tenths } điểm
review-played = Đã đi: { $phrase }
review-better = Hay hơn: { $phrase }

## Checking the connection

check = Kiểm tra kết nối
check-title = Kết nối của bạn
check-running = Đang kiểm tra…
check-running-about = Cavalcade đang xem bạn bè ở nhà khác có kết nối được với bạn không. Việc này mất tối đa 15 giây.
check-again = Kiểm tra lại
check-yes = Bạn bè ở đâu cũng vào được
check-direct = Mã và đường dẫn đều dùng được, và bạn bè kết nối thẳng với bạn.
check-relayed = Mã và đường dẫn đều dùng được. Bạn bè vào qua trạm chuyển tiếp, rồi kết nối thẳng nếu cả hai bộ định tuyến cho phép.
check-relayed-only = Mã và đường dẫn đều dùng được, qua trạm chuyển tiếp. Cả ván có thể phải đi qua đó, và trạm công cộng không truyền giọng nói.
check-link = Bạn bè cần có đường dẫn
check-link-about = Có thể kết nối với bạn, nhưng không có điểm hẹn thì mã chỉ dùng được trong mạng này. Hãy gửi cả lời mời.
check-no = Bạn bè ở nhà khác không vào được
check-nearby = Cavalcade được mở với “--network” nên không ra Internet. Hãy mở lại mà không dùng tùy chọn đó.
check-point = Có điểm hẹn trả lời.
check-no-point = Chưa liên lạc được với điểm hẹn nào.
check-relay = Một trạm chuyển tiếp đang giữ chỗ cho bạn.
check-no-relay = Bạn chưa có chỗ ở trạm chuyển tiếp nào.
check-open = Có thể kết nối thẳng với thiết bị này.
check-not-open = Không thấy lối kết nối thẳng, giống như ở hầu hết các nhà.
check-udp = Mạng này cho phép kiểu truyền nhanh hơn (UDP).
check-no-udp = Mạng này chặn kiểu truyền nhanh hơn (UDP).
