## Home

your-name = Tên của bạn
home-name = Màn hình chính. Nhấn Enter để chơi với máy
unnamed = Kỵ sĩ
home-game = Trò chơi
home-french = Kiểu Pháp
home-vietnamese = Kiểu Việt Nam
variant-standard = Chuẩn
variant-traditional = Truyền thống
variant-one-die = 1 xúc xắc
variant-two-dice = 2 xúc xắc
home-players = Số người chơi
home-variant = Biến thể
home-length = Độ dài
seating-opposite = Hai người, đối diện
seating-side-by-side = Hai người, cạnh nhau
seating-three = Ba người
seating-four = Bốn người
seating-teams = Hai đấu hai
seating-teams-short = 2 vs 2
home-computer = Trình độ của máy
home-rules =
    { $changes ->
        [0] Luật riêng
       *[other] Luật riêng ({ $changes })
    }
length-short = Ngắn
length-full = Đầy đủ
length-choice = { $name }: mỗi người { $horses } ngựa, khoảng { $length }
play-computer = Chơi với máy
invite-friends = Mời bạn bè
join = Vào phòng
same-screen = Chung một máy
quick-match = Ghép nhanh
continue = Chơi tiếp
unfinished-about = Với { $names }, { $date }
journal-damaged = Ván đã lưu này bị hỏng hoặc cần bản Cavalcade mới hơn. Tệp vẫn được giữ.
journal-in-use = Ván này đang mở trong một cửa sổ Cavalcade khác.
discard = Xóa ván này
discard-title = Xóa ván này?
discard-about = Bạn sẽ không thể chơi tiếp ván này. Phần đã chơi vẫn còn trong Lịch sử.
discard-keep = Giữ lại
discard-confirm = Xóa
open-room = { $game }, còn { $free } chỗ
open-room-join = Vào chơi
nearby-seeks = Muốn chơi { $game }
nearby-players = Muốn chơi { $game }, { $players } người
nearby-full = { $game }, hết chỗ
nearby-playing = { $game }, đang chơi

## Joining

join-title = Vào một phòng
join-about = Nhập mã, hoặc dán đường dẫn hay cả tin nhắn bạn nhận được.
join-name-about = Bạn được mời vào một ván cờ. Mọi người nên gọi bạn là gì?
join-in-program = Mở bằng Cavalcade đã cài
join-field = Mã hoặc đường dẫn
join-companion = Tên người đó
join-add-companion = Có người khác chơi chung máy này
join-play = Vào chơi
join-watch = Chỉ xem
code-length = Mã có mười ký tự, ví dụ 7KQ2M-X9D4T. Mã này có { $count }: hãy kiểm tra lại.
code-character = Mã không bao giờ có “{ $character }”: hãy kiểm tra lại.
code-too-long = Đoạn này quá dài. Chỉ dán mã hoặc đường dẫn.
code-missing = Không thấy mã nào. Mã có dạng 7KQ2M-X9D4T.
joining = Đang vào phòng
joining-meeting-point = Kết nối mạng
joining-searching = Tìm phòng
joining-connecting = Kết nối với người chơi
joining-entering = Xin một chỗ
joining-damaged = Đường dẫn này bị cắt hoặc hỏng.
joining-failed = Không vào được phòng
joining-waiting = Đang chờ chủ phòng
joining-removed = Bạn không còn ở trong phòng
room-failed = Không thể tiếp tục
advice-meeting-point = Không ai trong mạng này có phòng đó, và không điểm hẹn nào trên Internet trả lời. Hãy kiểm tra mã và kết nối, hoặc xin đường dẫn.
advice-meeting-point-page = Không điểm hẹn nào trên Internet trả lời. Hãy kiểm tra kết nối, hoặc xin đường dẫn.
advice-searching = Không có phòng nào mang mã này. Hãy kiểm tra từng ký tự và xem phòng còn mở không. Dùng đường dẫn sẽ chắc hơn dùng mã.
advice-connecting = Đã tìm thấy phòng nhưng chưa ai trả lời. Nếu chủ phòng dùng điện thoại, họ cần quay lại trò chơi, rồi bạn sẽ được vào. Nếu không, phòng đã đóng hoặc bị tường lửa chặn.
advice-damaged = Phần còn lại của đường dẫn không đưa tới phòng. Hãy quay lại, chọn Với bạn bè, Vào phòng, rồi dán đầy đủ đường dẫn.
link-broken = { joining-damaged } { $cause }
advice-entering = Đã có người khác ở đây, nhưng chủ phòng chưa trả lời. Nếu chủ phòng dùng điện thoại, họ cần quay lại trò chơi. Nếu chủ phòng đã rời một phòng đang có người chơi, lát nữa một người sẽ làm thay.
advice-page = Không ai trong phòng trả lời. Nếu bạn gõ mã, hãy kiểm tra từng ký tự. Nếu bạn quét mã, hãy kiểm tra xem bạn có dùng cùng Wi-Fi với chủ phòng không. Cũng có thể phòng đã đóng: hãy xin đường dẫn mới.
advice-cannot-host = Trang này không có điểm hẹn nào mà trình duyệt kết nối được. Hãy để bạn khác mở phòng, hoặc đổi điểm hẹn trong phần Cài đặt.
advice-network =
    Không khởi động được mạng. Hãy xem tường lửa có chặn Cavalcade không.
    { $cause }
advice-newer-journal = Ván này được lưu bằng bản Cavalcade mới hơn. Hãy cập nhật.
advice-crashed = Ván dừng vì lỗi bên trong. Phần đã lưu có thể chơi tiếp từ màn hình chính.
outdated-us = Người chơi khác dùng bản Cavalcade mới hơn. Hãy cập nhật để chơi cùng.
outdated-page = Người chơi khác dùng bản Cavalcade mới hơn trang này. Hãy tải lại trang. Nếu vẫn không được, hãy quét mã trên màn hình của họ.
outdated-them = Người chơi khác dùng bản Cavalcade cũ hơn. Hãy nhờ họ cập nhật.
refused-removed = Chủ phòng đã mời bạn ra khỏi phòng.
refused-crowded = Phòng không thể nhận thêm người. Hãy thử lại sau.
refused-rules = Chủ phòng đưa ra luật hoặc số chỗ khác với ván bạn tìm, nên bạn đã rời phòng.
refused-identity = Có người trong phòng này trùng danh tính với bạn, thường là do sao chép thư mục dữ liệu. Hãy lấy danh tính mới: các ván đã lưu và lịch sử vẫn còn.
new-identity = Vào bằng danh tính mới
try-again = Thử lại
cancel = Hủy
seeking = Đang tìm người chơi
seeking-about = Ai đang tìm cùng trò chơi, cùng luật và cùng số người sẽ vào chung bàn với bạn.
strangers = Khi có hơn hai người lạ, phe đa số có thể chỉ là một người, và họ có thể gạt bạn ra rồi chơi tiếp.
seeking-count =
    { $count ->
        [1] Mới chỉ có bạn
       *[other] Đã có { $count } người
    }
seeking-others = Trong mạng này còn có người đang chờ
seeking-fill = Cho máy ngồi các chỗ trống

## The lobby

lobby-yours = Phòng của bạn
lobby-theirs = Phòng của { $name }
lobby-open = Chỗ trống
lobby-open-about = Đang chờ bạn bè
lobby-pair = { $colours } cùng một đội
lobby-give-seat = Giao chỗ ({ $colour }) cho máy
lobby-open-seat = Mở chỗ ({ $colour }) cho bạn bè
lobby-start = Bắt đầu
lobby-starting = Đang bắt đầu…
lobby-waiting = Đang chờ { $name } bắt đầu.
lobby-full = Đã đủ người.
lobby-computer-fills = Máy sẽ ngồi vào { $open } chỗ trống.
remove = Mời { $name } ra
invite-code = Mã phòng
invite-code-spelt = Mã phòng: { $letters }
invite-copy = Chép lời mời
invite-copied = Đã chép
invite-more = Mời thêm
invite-whatsapp = Gửi qua WhatsApp
invite-qr = Đường dẫn dạng mã QR
invite-qr-enlarge = Bấm để phóng to hoặc thu nhỏ
invite-local = Bằng trình duyệt trong mạng này: quét mã, hoặc mở
invite-local-pause = Khách dùng trình duyệt cần một máy tính ở đây để vào lại sau khi tải lại trang hoặc tắt màn hình.
invite-needs-program = Khi đã cài Cavalcade
invite-no-page = Bản này không có trang cho điện thoại. Các gói cài đặt có sẵn trang đó, và app/play sẽ dựng nó.
invite-dead-end = Máy tính cung cấp trang này đã rời đi, nên không ai vào thêm được.
invite-message =
    Vào chơi Cavalcade với mình nhé! Hãy cài nó trên máy tính, chọn Với bạn bè, Vào phòng, rồi dán cả tin nhắn này. Mã phòng là { $code }
    { $link }
invite-message-local =
    Vào chơi Cavalcade với mình nhé! Nếu dùng chung Wi-Fi với mình, hãy mở địa chỉ này bằng trình duyệt:
    { $page }
    Nếu ở nơi khác, hãy cài nó trên máy tính, chọn Với bạn bè, Vào phòng, rồi dán cả tin nhắn này. Mã phòng là { $code }
    { $link }
invite-message-page = Vào chơi Cavalcade với mình nhé! { $link }
reach-starting = Đang mở phòng…
reach-nearby = Bạn bè trong mạng này có thể vào.
reach-announcing = Bạn bè trong mạng này có thể vào. Đang mở ra Internet…
reach-announcing-page = Đang mở phòng. Hãy ở lại màn hình này một lát…
reach-internet = Bạn bè ở đâu cũng vào được. Hãy đọc mã hoặc gửi đường dẫn.
reach-not-every-browser = Bạn bè ở đâu cũng vào được nếu đã cài Cavalcade. Chưa tìm thấy trạm chuyển tiếp mà mọi trình duyệt đều dùng được.
reach-hindered = Chỉ bạn bè trong mạng này chắc chắn vào được.
reach-hindered-page = Có thể bạn bè chưa vào được.
hindrance-offline = Thiết bị này không có kết nối Internet.
hindrance-no-meeting-point = Không điểm hẹn nào trả lời. Hãy kiểm tra kết nối Internet.
hindrance-relay-down = Trạm chuyển tiếp đã ngừng hoạt động. Hãy chờ, hoặc để người khác làm chủ phòng.
hindrance-relays-full = Không trạm chuyển tiếp nào còn chỗ. Hãy để người khác làm chủ phòng.
hindrance-no-relay-offered = Điểm hẹn không biết trạm chuyển tiếp nào. Hãy để người khác làm chủ phòng.
hindrance-wrong-clock = Đồng hồ của thiết bị này chạy quá nhanh. Hãy chỉnh lại ngày, giờ và múi giờ.

## People and chat

people = Mọi người
connection-here = Ở máy này
connection-none = Chưa kết nối với bạn
connection-lost = Mất kết nối
connection-direct = Trực tiếp
connection-relayed = Qua trạm
connection-trip = { $route }, { $milliseconds } ms
trust-mine = Trang này do { $host } cung cấp, nên xúc xắc của bạn chỉ công bằng khi { $host } trung thực. Để chắc hơn, hãy cài Cavalcade hoặc dùng một trang đã công bố.
trust-theirs = Chơi trên trang của { $host }, nên xúc xắc này chỉ công bằng khi { $host } trung thực. Bản cài đặt hoặc trang đã công bố thì chắc hơn.
trust-somebody = một người chơi khác
page-server-gone = Trang này đến từ máy của { $name }, hiện không liên lạc được. Đừng tải lại: trang có thể không mở lại được.
watch-code = Người khác có thể vào bằng mã { $code }.
chat = Nhắn tin
chat-unread = Nhắn tin ({ $count })
chat-empty = Hãy chào cả bàn.
chat-refused = Tin này chưa gửi được: bạn viết nhanh quá.
chat-unsent = (chưa gửi được)
chat-write = Viết tin nhắn
chat-send = Gửi
chat-spectator = { $name } (đang xem)
chat-mute = Ẩn tin nhắn của { $name }
chat-unmute = Hiện tin nhắn của { $name }
phrase-hello = Xin chào!
phrase-good-luck = Chúc may mắn!
phrase-well-played = Hay lắm!
phrase-sorry = Xin lỗi nhé!
phrase-oh-no = Ôi không!
phrase-your-turn = Tới lượt bạn kìa.
phrase-one-moment = Chờ chút nhé.
phrase-good-game = Ván hay quá!

## Playing

moves = Nước đi
moves-row = { $number }: { $sentence }
tabs = Bên cạnh bàn cờ
moves-empty = Các lần gieo và nước đi sẽ hiện ở đây.
seat-summary = { $name } ({ $colour }): { $places }
turn-board = Xoay bàn cờ
table-name = Bàn chơi. Phím T cho biết lượt, B cho biết bàn cờ, L cho biết nước vừa đi
told-choice = Phím { $key }, { $place }: { $outcome }.
told-forced = Chỉ có một nước đi.
told-finished = { $name } đã đưa hết ngựa về đích.
told-seconds = Còn { $seconds } giây.
told-arrived = { $name } vừa vào phòng.
told-gone = { $name } vừa rời phòng.
told-chat = { $name } nói: { $words }
dice-box = Ô xúc xắc của bạn
roll =
    { $dice ->
        [1] Gieo xúc xắc
       *[other] Gieo hai xúc xắc
    }
roll-short = Gieo
seat-you = Bạn
seat-computer = Máy, { $level }
seat-partner = Cùng { $name }
seat-with = { $name }, cùng đội với { $partner }
seat-finished = Đã về
seat-away = Vắng: máy chơi thay
seat-gone = Đã rời: máy chơi thay
seat-away-short = Vắng
seat-gone-short = Đã rời
prompt-draw = Ai đi trước?
prompt-your-turn = Lượt của bạn
prompt-your-turn-named = Tới lượt { $name }
prompt-playing = { $name } đang chơi
prompt-waiting = Đang chờ { $name }
prompt-pick-horse = Chọn một ngựa
prompt-pick-horse-named = { $name }, chọn một ngựa
prompt-pick-horse-how = Bấm vào ngựa đang sáng.
prompt-pick-square = Chọn ô để đến
prompt-pick-square-how = Ngựa này có nhiều nước. Bấm vào ô bạn muốn đến.
prompt-tap-horse = Chạm vào ngựa đang sáng.
prompt-tap-square = Ngựa này có nhiều nước. Chạm vào ô bạn muốn đến.
prompt-tap-again = Ngựa này { $phrase }. Chạm lần nữa để đi.
prompt-click-again = Ngựa này { $phrase }. Chọn lần nữa để đi.
play-shown = Đi nước này
prompt-try = Lần thử { $current } trên 3. Cần gieo được { $roll } để ra quân.
prompt-again = Bạn được gieo tiếp!
prompt-paused = Tạm dừng
prompt-regrouping = Đang xem ai còn ở bàn…
prompt-confirming = Mọi người đang ký xác nhận kết quả…
silent = Đã vài giây không có tín hiệu từ { $names }…
seatless = { $name } không có chỗ ngồi, nhưng vẫn góp số gieo và có phiếu bầu.
prompt-watching = Bạn đang xem
back-to-rematch = Chơi ván nữa? Trở lại bàn
back-to-your-turn = Tới lượt bạn: trở lại ván
hint = Gợi ý
skip-to-end = Tua đến cuối
show-result = Xem kết quả
result-name = Kết quả
see-board = Xem bàn cờ
rematch = Chơi lại
go-home = Màn hình chính

## When somebody is missing

leave = Rời đi
leave-game = Rời ván này?
leave-alone = Bạn có thể lưu lại và chơi tiếp sau từ màn hình chính.
leave-together = Nếu bạn vắng một lát hay lưu ván, mọi người sẽ được báo. Họ chờ, hoặc máy chơi thay đến khi bạn quay lại. Ai bỏ ván sẽ xếp cuối.
leave-stay = Ở lại chơi
step-away = Vắng một lát
leave-for-good = Rời hẳn
leave-for-good-about = Rời hẳn nghĩa là mọi người ở màn hình này đều xin thua. Ai còn lại sẽ thắng, kể cả máy.
resign = Xin thua
resign-together = Cả màn hình này xin thua
save-for-later = Lưu để chơi sau
paused-title = Ván cờ tạm dừng
paused-for = Đang chờ { $names } quay lại.
paused-why = Không liên lạc được với { $names }, và số người còn lại quá ít để gieo cho công bằng. Ván sẽ tự tiếp tục khi họ quay lại.
paused-until-back = Ván sẽ tự tiếp tục khi họ quay lại.
paused-may-be-over = Chưa có ai vào. Hãy nhờ { $names } mở lại ván, hoặc vào bằng mã phòng. Cũng có thể ván đã xong rồi.
paused-moved-on = { $names } đã chơi tiếp thành ván mới, nên ván này khó mà xong được.
paused-options = Làm gì tiếp?
paused-wait = Chờ
go-on = Chơi tiếp thành ván mới
go-on-alone = Chơi nốt với máy
go-on-waiting = Đang chờ những người khác đồng ý…
go-on-asked = { $names } đã đề nghị chơi tiếp.
end-game = Kết thúc ván
held-up = Ván đã chờ { $names } hai phút.
paused-go-on-about = Nếu chơi tiếp, máy ngồi vào các chỗ trống. Dù chọn cách nào, ván này vẫn là chưa xong và Lịch sử ghi ai đã bỏ đi.
away-saved = { $name } đã lưu ván để chơi sau.
away-asleep = Thiết bị của { $name } đang ở chế độ nghỉ.
away-stepped = { $name } vắng một lát.
away-me = Mọi người biết bạn đang vắng.
away-me-replaced = Máy chơi thay trong lúc bạn vắng.
waiting-for = Bàn đang chờ { $names }.
play-on = Chơi tiếp
roster-dropped = Bàn tiếp tục mà không có { $name }; máy chơi thay.
roster-left = { $name } đã rời ván; máy chơi thay.
roster-resigned = { $name } đã xin thua.
roster-returned = { $name } đã quay lại.
roster-cheated = { $name } gian lận và bị loại hẳn: chương trình của họ { $offence }. Bằng chứng nằm trong biên bản.
roster-lost-turn = { $name } mất lượt.
roster-void = Lần gieo này được làm lại.
roster-same = Bàn đã kết nối lại.
caught = { $name } bị bắt quả tang gian lận: chương trình của họ { $offence }.
offence-two-stories = đã nói hai điều khác nhau với những người khác nhau
offence-false-link = đã cố đổi phần của mình trong một lần gieo
offence-illegal-move = đã đi một nước không hợp lệ
offence-out-of-turn = đã đi khi chưa tới lượt
idle = Đã lâu { $name } chưa đi. Số phiếu: { $votes }, cần { $needed }.
idle-me = Mọi người đang chờ bạn, và bỏ phiếu cho máy chơi thay. Số phiếu: { $votes }, cần { $needed }.
idle-vote = Bỏ phiếu cho máy chơi thay
benched = Trong lúc bạn vắng, mọi người đã bỏ phiếu cho máy chơi thay.
benched-return = Lấy lại chỗ của tôi
knocking = { $name } đã rớt mạng nhiều lần, và chỉ được quay lại nếu mọi người đồng ý.
knocking-me = Bạn đã rớt mạng nhiều lần, và chỉ được quay lại nếu mọi người đồng ý.
knocking-welcome = Cho quay lại
objectable = { $name } rớt mạng liên tục, làm mất { $rolls } lần gieo. Họ vẫn được quay lại trừ khi có người phản đối.
object = Phản đối việc quay lại
drops = { $name } đã rớt mạng { $count } lần.
other-copy-title = Ván này đang mở ở nơi khác
other-copy = Một bản Cavalcade khác đang chơi ở chỗ của bạn, nên bản này đã dừng. Muốn chơi ở đây, hãy đóng bản kia rồi chơi tiếp từ màn hình chính.
other-copy-stood-back = Ván này cũng được mở ở một bản Cavalcade khác, và bản đó đã dừng. Bạn chơi tiếp ở đây.
storage-not-saved = Ván không được lưu, nên đóng rồi sẽ không chơi tiếp được.
storage-waiting = Không lưu được ván, nên ván đang chờ.
storage-no-record = Không lưu được biên bản của ván.
storage-no-room = Phòng không được lưu, nên bạn sẽ không thể quay lại y như cũ.
storage-advice = Hãy kiểm tra thư mục dữ liệu và dung lượng trống của ổ đĩa.
storage-advice-page = Hãy giải phóng dung lượng trên thiết bị và cho phép trang này lưu dữ liệu.
