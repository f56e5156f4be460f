## Games, colours and the computer

game-petits-chevaux = Petits chevaux
game-petits-chevaux-about = Ba lần gieo để ra 6, ngựa được vượt nhau.
game-petits-chevaux-traditional = Petits chevaux truyền thống
game-petits-chevaux-traditional-about = Không vượt, lên từng bậc.
game-ca-ngua = Cờ cá ngựa
game-ca-ngua-about = Được 1 hoặc 6 thì ra quân, không vượt.
game-ca-ngua-two-dice = Cờ cá ngựa hai xúc xắc
game-ca-ngua-two-dice-about = Mỗi lần gieo hai xúc xắc, không vượt.
game-ca-ngua-traditional = Cờ cá ngựa truyền thống
game-ca-ngua-traditional-about = Lên từng bậc, được 1 thì bay.
colour-red = Đỏ
colour-green = Xanh lá
colour-yellow = Vàng
colour-blue = Xanh dương
computer-red = Xích Thố
computer-green = Thanh Trúc
computer-yellow = Hoàng Mai
computer-blue = Lam Sơn
level-random = Ngẫu nhiên
level-easy = Dễ
level-medium = Vừa
level-hard = Khó
level-champion = Vô địch

## House rules

house-rules = Luật riêng
yes = có
no = không
rule-with-value = { $rule }: { $value }
rules-game = Ván cờ
rules-usual = Những luật mỗi nhà một khác
rules-all = Tất cả các luật khác
rules-dice = Xúc xắc
rules-ring = Cuộc đua
rules-captures = Đá ngựa
rules-reset = Trở về luật chuẩn
rules-standard = Luật chuẩn
rules-changed = { $rule } (đã đổi)
rules-and-more = { $first }, và { $count } luật khác
rules-from-position = Chơi tiếp từ một ván dở
length-minutes = { $minutes } phút
length-hours = { $hours } giờ
length-about = Khoảng { $length } khi chơi với máy.
length-warning = Ván sẽ rất dài: khoảng { $length }.
rule-dice = Số xúc xắc
rule-dice-about = Với hai xúc xắc, ngựa đi theo tổng số nút và ra quân khi được đôi hoặc 1 và 6.
rule-entry = Ra quân
rule-entry-about = Số nút để ra quân khi chơi một xúc xắc.
rule-entry-six = Khi được 6
rule-entry-one-or-six = Khi được 1 hoặc 6
rule-extra_roll = Gieo thêm
rule-extra_roll-about = Lần gieo nào cho bạn gieo thêm một lần.
rule-extra_roll-off = Không bao giờ
rule-extra_roll-six = Sau khi được 6
rule-extra_roll-entry = Sau số nút ra quân
rule-three_tries = Ba lần thử
rule-three_tries-about = Khi mọi ngựa còn trong chuồng xuất phát, bạn được gieo tối đa ba lần.
rule-passing = Vượt
rule-passing-about = Ngựa được vượt qua ngựa khác.
rule-sharing = Đứng chung ô
rule-sharing-about = Nhiều ngựa được đứng chung một ô hoặc một bậc.
rule-entry_capture = Đá khi ra quân
rule-entry_capture-about = Ngựa ra quân sẽ đá ngựa của đối thủ đang đứng ở ô xuất phát của mình.
rule-protected_starts = Ô xuất phát an toàn
rule-protected_starts-about = Ngựa đứng ở ô xuất phát của mình thì không bị đá.
rule-compulsory_capture = Bắt buộc đá
rule-compulsory_capture-about = Hễ đá được thì phải đá.
rule-capture_rolls_again = Đá xong gieo tiếp
rule-capture_rolls_again-about = Đá được ngựa thì được gieo thêm một lần.
rule-barrage = Cản
rule-barrage-about = Hai ngựa cùng màu đứng chung một ô sẽ cản mọi đối thủ.
rule-finish = Về đích
rule-finish-about = Nơi ngựa của bạn phải đứng để thắng.
rule-finish-centre = Ở đích
rule-finish-top-steps = Trên các bậc cao nhất
rule-places = Ván nhanh
rule-places-about = Có người thắng là hết ván. Nếu tắt, những người còn lại chơi tiếp để tranh nhì, ba.
rule-horses = Số ngựa
rule-horses-about = Càng ít ngựa, ván cờ càng ngắn.
rule-lane = Chuồng đích
rule-lane-about = Lên theo số nút, hoặc dừng ở cửa chuồng rồi gieo đúng số của từng bậc.
rule-lane-free = Theo số nút
rule-lane-numbered = Từng bậc một
rule-lane-numbered-skip = Nhảy một lần rồi từng bậc
rule-bounce = Dội ngược
rule-bounce-about = Ngựa gặp ngựa khác hoặc cửa chuồng của mình thì lùi lại số nút còn dư.
rule-leap = Bay
rule-leap-about = Khi được 1, ngựa có thể bay tới cửa chuồng kế tiếp nếu đường trống.
rule-teams = Hai đấu hai
rule-teams-about = Đỏ và vàng đấu với xanh lá và xanh dương. Một đội thắng khi một người về hết, hoặc cả hai.
rule-teams-off = Không đội
rule-teams-either = Một người về
rule-teams-both = Cả hai về
rule-back_capture = Đá hậu
rule-back_capture-about = Ngựa được lùi đúng số nút nếu đá được ở ô đó.
rule-compulsory_entry = Bắt buộc ra quân
rule-compulsory_entry-about = Hễ ra quân được thì phải ra.
first = Ai đi trước
first-about = Chọn một màu, hoặc để xúc xắc quyết định.
first-drawn = Bốc thăm
timer = Giờ mỗi lượt
timer-about = Hết giờ, máy sẽ gieo và đi thay bạn.
timer-off = Không giới hạn
timer-seconds = { $seconds } giây

## How to play

how-to-play = Cách chơi
entry-six = 6
entry-one-or-six = 1 hoặc 6
entry-two-dice = đôi, hoặc 1 và 6
learn-goal = Mục tiêu
learn-goal-centre = Hãy là người đầu tiên đưa { $horses } ngựa chạy hết đường đua, lên chuồng đích và về tới đích.
learn-goal-steps = Hãy là người đầu tiên đưa { $horses } ngựa chạy hết đường đua và lên các bậc cao nhất của chuồng đích.
learn-places = Những người còn lại chơi tiếp để phân hạng.
learn-teams = Đỏ và vàng đấu với xanh lá và xanh dương. Bạn chỉ đi ngựa của mình.
learn-teams-either = Một đội thắng ngay khi có một người về hết.
learn-teams-both = Một đội thắng khi cả hai đã về hết. Ai về trước thì được bỏ qua lượt.
learn-leaving = Ra quân
learn-entry = Gieo được { $roll } thì đưa một ngựa ra ô xuất phát.
learn-compulsory-entry = Ra quân được thì phải ra.
learn-three-tries = Khi mọi ngựa còn trong chuồng, bạn có ba lần thử.
learn-again = Được { $roll } thì bạn gieo tiếp.
learn-running = Chạy
learn-one-die = Cho một ngựa đi số ô bằng số nút. Có nước đi thì phải đi.
learn-two-dice = Cho một ngựa đi theo tổng hai xúc xắc. Khi được đôi, ngựa không đi hết được thì có thể đi theo một viên.
learn-passing = Bạn được vượt qua ngựa khác.
learn-no-passing = Không được vượt qua ngựa nào, kể cả ngựa của mình.
learn-bounce = Ngựa gặp ngựa khác hoặc sắp đi quá cửa chuồng thì quay đầu, lùi số nút còn dư.
learn-no-sharing = Mỗi ô chỉ có một ngựa.
learn-barrage = Hai ngựa cùng màu đứng chung một ô sẽ cản, không đối thủ nào qua được.
learn-leap = Khi được 1, ngựa có thể bay tới cửa chuồng kế tiếp nếu không có ngựa nào ở giữa.
learn-capturing = Đá
learn-capture = Đi đúng vào ô của đối thủ để đá ngựa đó về chuồng xuất phát.
learn-back-capture = Bạn cũng có thể lùi đúng số nút để đá hậu, nhưng không được lùi quá ô xuất phát.
learn-partner = Ngựa của đồng đội được tính như ngựa của bạn: bạn không bao giờ đá chúng.
learn-no-entry-capture = Ngựa không đá khi ra quân.
learn-protected = Ngựa ở ô xuất phát của mình thì an toàn.
learn-compulsory = Đá được thì phải đá.
learn-capture-again = Đá xong bạn được gieo tiếp.
learn-climbing = Lên chuồng
learn-lane-free = Chạy hết một vòng, ngựa vào chuồng đích và lên theo số nút, không được đi quá.
learn-lane-two-dice = Trong chuồng đích, ngựa đi theo tổng hoặc theo một viên; nếu không được, gieo đôi thì lên một bậc.
learn-lane-numbered = Ngựa phải dừng đúng cửa chuồng. Sau đó cần 1 để lên bậc 1, 2 để lên bậc 2, và cứ thế.
learn-lane-skip = Ngựa phải dừng đúng cửa chuồng. Từ đó gieo được số nào thì lên bậc ấy, rồi cần đúng số của từng bậc kế tiếp.
learn-last-six = Từ bậc 6, cần thêm một lần 6 để về đích.
learn-lane-safe = Ở đó không ai đá được.
tips = Mẹo chơi
tip-second-horse = Hãy sớm ra con ngựa thứ hai. Có hai ngựa trên đường, bạn được chọn và ít phí lượt gieo hơn.
tip-six-squares = Sáu ô ngay trước mặt đối thủ nằm trong tầm đá. Hãy đứng sau nó, hoặc bỏ thật xa.
tip-twelve-squares = Với hai xúc xắc, đối thủ đá xa tới mười hai ô, dễ nhất là ô thứ bảy. Hãy đứng sau nó, hoặc bỏ thật xa.
tip-climb = Hãy tính trước việc lên chuồng. Ngựa trong chuồng đích an toàn nhưng cần đúng số, nên giữ một ngựa khác trên đường để dùng các số còn lại.
tip-top-steps = Hãy tính trước việc lên chuồng. Đưa ngựa đầu tiên lên bậc cao nhất, kẻo nó chắn các ngựa sau.
names = Trong tiếng Pháp và tiếng Anh
names-about =
    Chuồng xuất phát là écurie, hay stable.
    Chuồng đích là escalier, hay lane. Mỗi bậc là marche, hay step.
    Đích là case centrale, hay centre.
    Ra quân là sortir, hay let out. Đá là prise, hay capture.
relatives = Nếu bạn biết Ludo
relatives-about =
    Trò này có đường đua 56 ô và chuồng đích sáu bậc. { $safe }
    Ludo có 52 ô, hai quân đứng chung mới cản đường. { $blocks }
    Mensch ärgere dich nicht có 40 ô, không có đích ở giữa, và được 6 thì phải ra quân. { $entry }
    Parchís có 68 ô, trong đó có ô an toàn. Được 5 thì ra quân, và đá được thì thưởng 20 ô. { $reward }
relatives-no-safe-square = Không ô nào trên đường đua là an toàn.
relatives-one-blocks = Ở đây một ngựa là đủ cản: không ai được vượt.
relatives-two-block = Ở đây cũng vậy.
relatives-none-blocks = Ở đây không gì cản được đường.
relatives-must-enter = Ở đây cũng vậy, ra quân được thì phải ra.
relatives-may-enter = Ở đây bạn được chọn.
relatives-roll-again = Ở đây đá được thì gieo thêm một lần.
relatives-no-reward = Ở đây đá không được thưởng ô nào.
keys = Dùng bàn phím
keys-about =
    Phím cách để gieo. Phím 1 đến 4 để chọn ngựa, rồi chọn ô nếu có nhiều nước. Phím Backspace để đi lại.
    Tab chuyển giữa các nút, Enter để bấm, Esc để quay lại.
touch = Dùng cảm ứng
touch-about = Chạm vào ô xúc xắc để gieo. Chạm vào ngựa để xem nước đi, rồi chạm lần nữa để đi.

## Places and moves

place-stable = chuồng xuất phát
place-start = ô xuất phát
place-square = ô { $square }
place-foot = cửa chuồng
place-step = bậc { $step }
place-centre = đích
move-out = ra quân
move-comes-out = ra quân
move-forward = đi { $squares } ô
move-back = lùi { $squares } ô
move-capture = đá ngựa của { $name }
move-capture-back = đá hậu ngựa của { $name }
move-step = lên bậc { $step }
move-centre = về đích
move-none = không có nước đi
step-drew = { $name } đi trước.
step-rolled = { $name } gieo được { $roll }.
step-lost = { $name } gieo được { $roll }: không có nước đi.
step-moved = { $name } { $phrase }.
obstacle-entry = Cần gieo được { $roll } để ra quân
obstacle-blocked = Bị ngựa khác cản
obstacle-overshoots = Sẽ đi quá bậc cuối
obstacle-foot = Phải dừng đúng cửa chuồng
obstacle-number = Cần gieo được { $number } để lên bậc
obstacle-bounce = Không có chỗ để lùi
obstacle-compulsory = Có nước đá, và bạn phải đá
obstacle-compulsory-entry = Ra quân được, và bạn phải ra
obstacle-home = Đã về đích rồi
horse-name = Ngựa { $number }, { $place }: { $outcome }
landing-name = Lựa chọn { $number }: { $place }
