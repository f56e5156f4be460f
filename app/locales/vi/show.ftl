## Home

company = Ai chơi?
company-computer = Tôi và máy
company-same-screen = Nhiều người, chung máy
company-friends = Với bạn bè
home-name-plain = Màn hình chính
play-together = Cùng chơi
seating-count = { $count } người
seat-look = Hình và màu ({ $colour })
seat-to-person = Giao chỗ ({ $colour }) cho người chơi
pairs = { $first } đấu với { $second }.
pick-face = Chọn hình đại diện
pick-colour = Chọn màu

## Faces

face-fox = Cáo
face-cat = Mèo
face-rabbit = Thỏ
face-bear = Gấu
face-panda = Gấu trúc
face-frog = Ếch
face-pig = Heo con
face-owl = Cú mèo
face-tiger = Hổ
face-buffalo = Trâu
face-chick = Gà con
face-mouse = Chuột

## At the board

race-lane = { $name } đã chạy { $percent }%
shout-capture = Đá!
shout-home = Về hết rồi!
take-back = Đi lại
walk = Đếm ô
walk-title = Cùng đếm nào!
walk-on = Ô tiếp theo
walk-left = Còn { $squares } ô nữa.
details = Chi tiết
details-hide = Ẩn chi tiết
phrase-ha-ha = Ha ha!

## A first game

explain = Giải thích cách chơi
explain-about = Mỗi điều được giải thích một lần, khi nó xảy ra lần đầu.
explain-stop = Thôi giải thích
lesson-goal = Hãy cho ngựa chạy hết một vòng rồi leo lên các bậc cùng màu.
lesson-entry = Phải gieo được { $roll } thì ngựa mới ra. Ai cũng phải chờ như vậy!
lesson-running = Ngựa ra rồi! Từ giờ gieo được mấy nút thì ngựa đi mấy ô.
lesson-again = May quá: bạn được gieo thêm một lần.
lesson-choosing = Bạn được chọn: ngựa nào đang sáng đều đi được.
lesson-walking = Muốn tự đếm ô, hãy bấm vào hình móng ngựa ở trước con ngựa.
lesson-taking-back = Nhầm ngựa ư? Bạn được đi lại trước lần gieo kế tiếp.
lesson-capture = Ngựa dừng đúng ô của ngựa đối thủ sẽ đá ngựa đó về chuồng.
lesson-lane-free = Lên chuồng thôi! Trên bậc không ai đá được, nhưng không được đi quá.
lesson-lane-numbered = Lên chuồng thôi! Muốn lên bậc nào thì phải gieo đúng số đó.

## The television

be-television = Dùng màn hình này làm tivi
television-welcome = Chào mừng đến với giải đấu
television-scan = Quét mã để chơi
television-arrived = { $name } tới rồi!
television-final = Chung kết
television-final-next = Tiếp theo là chung kết, nơi những người dẫn đầu gặp nhau.
television-finalists = Vào chung kết
television-top-table = Bàn dẫn đầu

## Sharing

share = Chia sẻ
share-picture = Lưu ảnh
share-text = Chép văn bản
