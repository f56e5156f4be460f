## The page as an app

install = Cài thành ứng dụng
install-about = Sau đó Cavalcade mở từ màn hình chính, và chơi được khi không có mạng.
install-by-menu = Mở menu của trình duyệt, rồi chọn Cài đặt hoặc Thêm vào màn hình chính.
install-by-share = Chạm nút Chia sẻ của trình duyệt, rồi chọn Thêm vào Màn hình chính.
install-own-storage = Ứng dụng lúc đầu chưa có gì. Để mang theo khóa và lịch sử, hãy xuất bản sao lưu ở đây, rồi mở nó trong phần Cài đặt của ứng dụng.
web-view = Đây là trình duyệt của một ứng dụng khác. Trước khi chơi, hãy chọn Mở bằng trình duyệt trong menu của nó: chỗ ngồi và các ván của bạn sẽ không đi theo nếu chuyển sau.
outdated-app = Người chơi khác dùng bản Cavalcade mới hơn trang này. Hãy lưu ván đang chơi rồi về trang chính, ở đó trang sẽ tự cập nhật.
advice-socket = Trình duyệt này đã tải được trang, nhưng không mở được kết nối của trò chơi tới cùng nơi đó. Một số bản Safari bị như vậy. Hãy mở đường dẫn bằng trình duyệt khác.
copy-failed = Chưa chép được

## Invitations

invite-share = Gửi lời mời
invite-download = Tải Cavalcade tại { $address }
invite-mobile-data = Nếu điện thoại không mở được, hãy tắt dữ liệu di động.
invite-windows = Tường lửa của Windows cũng phải cho phép Cavalcade.

## Backups

backup = Khóa và lịch sử của bạn
backup-about = Bản sao lưu là một tệp chứa khóa, lịch sử, các ván đang chơi dở và cài đặt của bạn, mở được trên trình duyệt hoặc máy tính khác. Ai có tệp này đều chơi được dưới tên bạn, nên đừng đưa cho ai.
backup-export = Xuất bản sao lưu
backup-open = Mở bản sao lưu…
backup-kind = Bản sao lưu Cavalcade
backup-title = Mở bản sao lưu này?
backup-key = Khóa { $key }
backup-holds = Ván trong lịch sử: { $records }. Ván đang chơi dở: { $saved }.
backup-choice = Mọi thứ ở đây vẫn còn. Nếu bạn chơi với tên này, thiết bị sẽ dùng khóa, tên và cài đặt trong bản sao lưu.
backup-become = Chơi với tên này
backup-only-add = Chỉ thêm các ván
backup-working = Đang kiểm tra và thêm các ván…
backup-imported = Đã nhập bản sao lưu. Ván và phòng được thêm: { $added }. Đã có sẵn: { $known }.
backup-skipped = Một số tệp trong đó đã hỏng hoặc cần bản Cavalcade mới hơn ({ $count }). Hãy giữ lại bản sao lưu.
backup-unopened = Không mở được bản sao lưu này. { $cause }
backup-not-made = Không tạo được bản sao lưu. { $cause }
backup-not-whole = Bản sao lưu chưa được nhập hết, hãy mở lại. { $cause }
backup-damaged = Tệp đã hỏng hoặc bị cắt cụt. Hãy xuất lại.
backup-too-large = Bản sao lưu chứa tối đa { $size } MB. Hãy xuất vài ván cũ trong lịch sử, rồi xóa chúng.
backup-in-use = Một cửa sổ Cavalcade khác đang ở trong phòng. Hãy đóng nó trước.
backup-in-room = Hãy rời phòng trước khi xuất hoặc mở bản sao lưu.
backup-not-here = Trang này do người chơi khác cung cấp, và họ có thể đọc khóa của bạn. Hãy mở bản sao lưu trong chương trình, hoặc trên một trang đã công bố.
