## A move and its reason. $horse is one of the which-… or way-… below, and $why one of the why-….

advice-hint = Nên đi { $horse }: { $why }.
advice-better = Lẽ ra nên đi { $horse }: { $why }.
which-stable = ngựa chưa ra quân
which-only = ngựa trên đường đua
which-leading = ngựa dẫn đầu
which-second = ngựa thứ hai
which-third = ngựa thứ ba
which-last = ngựa đi cuối
which-step = ngựa ở bậc { $step }
which-same = nó
way-on = { $horse } tiến { $squares } ô
way-back = { $horse } lùi { $squares } ô
way-step = { $horse } lên bậc { $step }
way-centre = { $horse } về đích
why-capture = nó đá một ngựa đối thủ về chuồng
why-bigger-capture = nó đá được con ngựa đã đi xa hơn
why-left-in-reach = đứng yên trong tầm của { $hunters } ngựa, nó có khoảng { $chance } khả năng bị đá
why-moved-into-reach = nếu không, { $horse } sẽ vào tầm đá, với khoảng { $chance } khả năng bị đá
why-uncovered = nếu không, { $horse } có khoảng { $chance } khả năng bị đá
why-partner-in-reach = nếu không, ngựa của đồng đội có khoảng { $chance } khả năng bị đá
why-crowded = nếu không, các ngựa sẽ đứng chung ô và có thể bị đá cùng lúc
why-chases = một ngựa đối thủ sẽ ở trong tầm, với khoảng { $chance } khả năng bị đá nếu đứng yên
why-overtakes = nếu không, { $horse } sẽ vượt một ngựa đối thủ và có thể bị đuổi
why-horse-out = sẽ có thêm một ngựa trên đường đua
why-safe-in-lane = nó sẽ an toàn trong chuồng đích
why-goes-home = nó về tới đích
why-more-ways-home = lượt sau, { $rolls } sẽ đưa một ngựa về đích
why-reaches-foot = nó dừng đúng cửa chuồng
why-rare-number = chỉ { $rolls } là nó lên bậc được, và đây là một lần như thế
why-saves-number = nếu không, lượt sau sẽ phí { $rolls }
why-blocks = một ngựa đối thủ sẽ bị cản ở { $rolls }
why-own-road = nếu không, { $horse } sẽ bị cản ở { $rolls }
why-partner-road = nếu không, ngựa của đồng đội sẽ bị cản ở { $rolls }
why-goes-further = nó đi được xa hơn { $squares } ô
why-close = máy Vô địch chọn nước này, nhưng các nước gần ngang nhau
why-better = máy Vô địch chọn nước này, không vì một lý do đơn giản nào
why-only-move = không còn nước nào khác
odds-chance = { $ways } phần { $of }
odds-rolls = { $ways } trên { $of } lần gieo
odds-briefly = { $ways }/{ $of }
danger-label = Nguy cơ bị đá: { $odds }

## Practice

practice = Luyện tập
mistake-again = Thử lại
mistake-again-all = Đi lại những nước đáng tiếc nhất
practice-dealing = Đang tìm thế cờ…
practice-number = Thế cờ { $number } trên { $count }
practice-own = Từ một ván của bạn
practice-daily = Thế cờ hôm nay
practice-question = Tìm nước hay nhất
practice-ask = { $colour } gieo được { $roll }. Chọn một ngựa đang sáng.
practice-horse = Ngựa { $number }: { $ways }
practice-shown = Đi { $way }?
practice-shown-of-several = Đi { $way }? Chọn lại ngựa này để xem nước khác.
practice-right = Chính xác!
practice-as-good = Cũng hay không kém
practice-wrong = Chưa đúng rồi
practice-next = Thế cờ tiếp theo
practice-to-review = Về phần phân tích
practice-score = Đúng { $right }/{ $count }. Ngày mai sẽ có thế cờ mới.
practice-more = Thêm năm thế nữa

## Skill

skill-working = Đang phân tích các ván của bạn…
skill-figure = Tay nghề { $figure } ± { $margin }
skill-like = Bạn đang chơi ngang mức { $level }.
skill-like-random = Các nước của bạn chưa hơn đi ngẫu nhiên.
skill-about = Tính theo các nước bạn chọn trong { $games } ván gần nhất, không kể may rủi. Đi ngẫu nhiên được 0, máy Vô địch được 100.
skill-chart = { $games } ván gần nhất, mỗi ván một chấm.
skill-mistake = Lỗi bạn hay mắc nhất: { $topic }.
skill-levels = Số ván thắng máy
skill-in-game = Tay nghề trong ván này: { $figure }. Đi ngẫu nhiên được 0, máy Vô địch được 100.
topic-capture = bỏ lỡ nước đá, hoặc cơ hội rình đá
topic-danger = để ngựa trong tầm bị đá
topic-stable = chậm ra quân
topic-lane = phí những số cần để lên chuồng
topic-road = không để ý ai cản đường ai
topic-partner = quên đồng đội
first-win = Lần đầu bạn thắng mức { $level }!
first-win-next = Thử sức với mức { $level }
