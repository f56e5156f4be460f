use cavalcade_tests::{Player, Process, finish_together};
use serde_json::json;

#[track_caller]
fn assert_refused(bot: &mut Process, line: &str, words: &str) {
    bot.send(line);
    let reason = bot.next("refused")["reason"].take();
    assert!(reason.as_str().unwrap().contains(words), "{reason}");
}

#[test]
fn a_script_plays_a_whole_game_and_is_asked_once_for_each_roll_and_move() {
    let (script, friend) = (Player::local(), Player::local());
    let mut bot = script.scripted("host --rule horses=1");
    let link = bot.next("room")["link"].take();
    let guest = friend.join(link.as_str().unwrap(), "");
    loop {
        match bot.next_of(&["asked", "finished"]) {
            asked if asked["event"] == "asked" => bot.answer(&asked),
            _ => break,
        }
    }
    let own = |name| bot.seen(name).filter(|it| it["colour"] == "red");
    let asked = own("asked").filter_map(|it| Some((&it["dice"], &it.get("moves")?[0])));
    let made = (own("roll").zip(own("move"))).map(|(roll, step)| (&roll["dice"], &step["move"]));
    assert!(asked.eq(made.filter(|(_, step)| !step.is_null())));
    let rolls = own("asked").filter(|it| it.get("moves").is_none());
    assert_eq!(rolls.count(), own("roll").count());
    assert_eq!(bot.seen("refused").count(), 0);
    assert_eq!(finish_together(&mut [bot, guest])["ended_by"], "race");
}

#[test]
fn a_line_that_is_malformed_or_out_of_place_is_refused_and_the_game_goes_on() {
    let (script, friend) = (Player::local(), Player::local());
    let mut bot = script.scripted("host --first red");
    let link = bot.next("room")["link"].take();
    for (line, words) in [
        ("roll", "a JSON object"),
        (r#"["roll"]"#, "a JSON object"),
        (r#"{"command":"fly"}"#, "unknown variant `fly`"),
        (r#"{"command":"roll","dice":[6]}"#, "unknown field `dice`"),
        (r#"{"command":"move"}"#, "missing field `move`"),
        (
            r#"{"command":"chat","text":"\u001b[2J"}"#,
            "control character",
        ),
        (&"x".repeat(100_000), "longer than"),
        (r#"{"command":"roll"}"#, "has not started"),
        (r#"{"command":"resign"}"#, "has not started"),
    ] {
        assert_refused(&mut bot, line, words);
    }
    let _guest = friend.join(link.as_str().unwrap(), "");
    let mut asked = bot.next("asked");
    assert_eq!(asked, json!({"event": "asked", "colour": "red"}));
    let far = r#"{"command":"move","move":[0,63]}"#;
    assert_refused(&mut bot, far, "a roll is due");
    assert_refused(&mut bot, r#"{"command":"end"}"#, "nobody has paused");
    while asked.get("moves").is_none() {
        bot.answer(&asked);
        asked = bot.next("asked");
    }
    assert_refused(&mut bot, r#"{"command":"roll"}"#, "a move is due");
    assert_refused(&mut bot, far, "not a legal move");
    bot.answer(&asked);
    bot.next("asked");
}

#[test]
fn chat_goes_both_ways_and_a_flood_is_refused() {
    let (an, zoe) = (Player::local(), Player::local());
    let mut host = an.scripted("host --seats me,open,open --name An");
    let link = host.next("room")["link"].take();
    let mut guest = zoe.scripted(&format!("join {} --name Zoé", link.as_str().unwrap()));
    guest.next("lobby");
    let say = |text| json!({"command": "chat", "text": text});
    guest.send(say("Chào \"An\"!"));
    let heard = json!({"event": "chat", "name": "Zoé", "text": "Chào \"An\"!", "own": false});
    assert_eq!(host.next("chat"), heard);
    (0..50).for_each(|_| host.send(say("Salut")));
    guest.next_where("chat", |line| line["name"] == "An");
    assert!(
        host.next("refused")["reason"]
            .to_string()
            .contains("less often")
    );
}

#[test]
fn the_end_of_the_input_changes_nothing() {
    let player = Player::local();
    let game = player.run("host --seats me,easy --rule horses=1 --commands");
    let mut table = [game];
    finish_together(&mut table);
    assert_eq!(table[0].seen("asked").count(), 0);
}

#[test]
fn a_line_that_has_reached_nobody_says_so_until_somebody_has_it() {
    let (an, zoe) = (Player::local(), Player::local());
    let mut host = an.scripted("host --seats me,open,open");
    let link = host.next("room")["link"].take();
    host.send(json!({"command": "chat", "text": "Anybody?"}));
    assert_eq!(host.next("chat")["sent"], false);
    let _guest = zoe.join(link.as_str().unwrap(), "");
    assert_eq!(host.next("chat_sent")["text"], "Anybody?");
}
