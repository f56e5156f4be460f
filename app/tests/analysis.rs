//! `moves`, `simulate`, `solve` and `review`, through the real program.
#![expect(clippy::unwrap_used, reason = "the helpers of tests may panic too")]

use std::io::{BufRead, BufReader, Seek, Write};
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

fn cavalcade(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cavalcade"));
    command.args(arguments.split(' '));
    command
}

fn json_lines(output: &Output) -> Vec<Value> {
    let lines = output.stdout.lines();
    lines
        .map(|line| serde_json::from_str(&line.unwrap()).unwrap())
        .collect()
}

fn result_of(command: &mut Command) -> Value {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    json_lines(&output).pop().unwrap()
}

fn assert_refused(command: &mut Command, status: i32, cause: &str) {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(status), "{output:?}");
    assert!(
        output.stdout.is_empty() && String::from_utf8_lossy(&output.stderr).contains(cause),
        "{output:?}"
    );
}

fn ask(input: &[u8]) -> (Vec<Value>, Option<i32>) {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input).unwrap();
    file.rewind().unwrap();
    let output = cavalcade("moves").stdin(file).output().unwrap();
    (json_lines(&output), output.status.code())
}

fn question() -> Value {
    json!({
        "game": "petits-chevaux",
        "horses": {"yellow": [44, 0, 0, 0], "red": [60, 0, 10, 0]},
        "turn": "red",
        "roll": [6],
    })
}

fn question_with(field: &str, value: Value) -> String {
    let mut question = question();
    question[field] = value;
    question.to_string()
}

#[test]
fn moves_answers_each_line_before_it_reads_the_next() {
    let mut command = cavalcade("moves --choose medium");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut answer = |question: String| {
        writeln!(input, "{question}").unwrap();
        answers.next().unwrap().unwrap()
    };
    assert_eq!(
        answer(question().to_string()),
        concat!(
            r#"{"outcomes":[{"move":[0,1],"horses":{"red":[0,1,10,60],"yellow":[0,0,0,44]},"turn":"red","misses":0},"#,
            r#"{"move":[10,16],"horses":{"red":[0,0,16,60],"yellow":[0,0,0,0]},"turn":"red","misses":0}],"#,
            r#""choice":[10,16]}"#,
        )
    );
    assert_eq!(
        answer(question_with(
            "horses",
            json!({"red": [61, 63, 63, 63], "blue": [0, 0, 0, 0]})
        )),
        r#"{"outcomes":[{"move":null,"horses":{"red":[61,63,63,63],"blue":[0,0,0,0]},"turn":"red","misses":0}],"choice":null}"#
    );
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn moves_accepts_blank_lines_a_byte_order_mark_and_crlf() {
    let (answers, status) = ask(format!("\u{feff}{0}\r\n\r\n \t\n{0}", question()).as_bytes());
    assert_eq!((answers.len(), status), (2, Some(0)));
    assert!(answers[0] == answers[1] && answers[0].get("choice").is_none());
}

#[test]
fn moves_accepts_the_utf_16_that_powershell_writes() {
    let lines = format!("\u{feff}{0}\r\n{0}\r\n", question());
    let utf16: Vec<u8> = lines.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (answers, status) = ask(&utf16);
    assert_eq!((answers.len(), status), (2, Some(0)));
    assert_eq!(answers, ask(lines.as_bytes()).0);
}

#[test]
fn moves_accepts_whole_numbers_with_a_point_or_in_quotes() {
    let mut exported = question();
    exported["rules"] = json!({"horses": 4.0, "dice": "1"});
    exported["horses"]["red"] = json!([60.0, "0", "10", 0.0]);
    exported["roll"] = json!([6.0]);
    assert_eq!(
        ask(exported.to_string().as_bytes()),
        ask(question().to_string().as_bytes())
    );
}

#[test]
fn moves_names_the_cause_of_each_error_and_goes_on() {
    let with_red = |red| question_with("horses", json!({"red": red, "yellow": [0, 0, 0, 0]}));
    let mistakes = [
        ("nonsense".to_owned(), "JSON"),
        ("{".to_owned(), "EOF"),
        ("x".repeat(200_000), "longer"),
        ("{\0\"\0".to_owned(), "UTF-16"),
        (question_with("game", json!("ludo")), "ludo"),
        (question_with("rule", json!({})), "`rule`"),
        (question_with("rules", json!({"barage": true})), "barage"),
        (question_with("rules", json!({"barrage": 1})), "barrage"),
        (
            question_with("rules", json!({"finish": "top-steps"})),
            "sharing",
        ),
        (question_with("roll", json!([7])), "1 to 6"),
        (question_with("roll", json!([1, 2])), "one die"),
        (question_with("turn", json!("blue")), "absent"),
        (question_with("turn", json!(null)), "turn"),
        (question_with("misses", json!(-1)), "misses"),
        (question().to_string().replace("yellow", "red"), "twice"),
        (with_red(json!([0, 0, 0])), "3 horses"),
        (with_red(json!([0, 0, 0, 1.5])), "place 1.5"),
        (format!("{0}\r{0}", question()), "CR alone"),
        (with_red(json!([0, 0, 0, 64])), "place 64"),
        (with_red(json!([0, 0, 0, 256])), "place 256"),
        (with_red(json!([63, 63, 63, 63])), "finished"),
        (
            with_red(json!([0, 0, 5, 5])).replace("petits-chevaux", "ca-ngua"),
            "sharing",
        ),
    ];
    let lines: String = mistakes
        .iter()
        .map(|(line, _)| format!("{line}\n"))
        .collect();
    let (mut answers, status) = ask(format!("{lines}{}", question()).as_bytes());
    assert!(answers.pop().unwrap()["outcomes"].is_array());
    assert_eq!((answers.len(), status), (mistakes.len(), Some(1)));
    for (answer, (_, cause)) in answers.iter().zip(mistakes) {
        assert!(
            answer["error"].as_str().unwrap().contains(cause),
            "{cause}: {answer}"
        );
    }
}

#[test]
fn simulate_gives_wins_by_seat_and_the_same_on_any_threads() {
    let call = "simulate --game ca-ngua --seats random,hard --games 200 --seed 7";
    let [one, three] = [1, 3].map(|threads| {
        result_of(&mut cavalcade(&format!(
            "{call} --threads {threads} --json"
        )))
    });
    assert_eq!(
        (&one["wins"], &one["rolls"]),
        (&three["wins"], &three["rolls"])
    );
    let [random, hard] = [0, 1].map(|seat| one["wins"][seat].as_u64().unwrap());
    assert!(
        random + hard == 200 && hard > 2 * random && one["games"] == 200,
        "{one}"
    );

    let table = String::from_utf8(cavalcade(call).output().unwrap().stdout).unwrap();
    let row = table
        .lines()
        .find(|line| line.starts_with("yellow  hard"))
        .unwrap();
    assert!(
        row.contains(&format!(" {hard} ")) && row.contains("% to "),
        "{table}"
    );
}

#[test]
fn simulate_refuses_a_wrong_call() {
    for (arguments, cause) in [
        ("--seats hard", "two to four"),
        ("--seats easy,easy,easy,easy,easy", "two to four"),
        ("--seats me,hard", "champion"),
        ("--games 0", "--games"),
        ("--threads 0", "--threads"),
        ("--game ca-ngua --rule barrage=true", "sharing"),
    ] {
        assert_refused(&mut cavalcade(&format!("simulate {arguments}")), 2, cause);
    }
}

#[test]
fn solve_solves_a_small_game_and_refuses_a_large_one() {
    let result = result_of(&mut cavalcade(
        "solve --game petits-chevaux --rule horses=1 --json",
    ));
    assert!((result["first_player_wins"].as_f64().unwrap() - 0.524_371).abs() < 5e-7);
    assert_eq!(result["positions"], 63 * 65);
    assert_refused(
        &mut cavalcade("solve --game petits-chevaux"),
        1,
        "587491590400 positions",
    );
}

#[test]
fn review_explains_a_recorded_game_and_refuses_a_damaged_one() {
    let folder = tempfile::tempdir().unwrap();
    let host = "host --headless --network loopback --seats me,champion --rule horses=3 --autoplay random --data-dir";
    let finished = result_of(cavalcade(host).arg(folder.path()));
    let record = finished["record"].as_str().unwrap();

    let review = result_of(cavalcade("review --json").arg(record));
    assert_eq!(review["ranking"], finished["ranking"]);
    let winner = &review["players"][finished["ranking"][0].as_str().unwrap()];
    let parts =
        ["start", "luck", "choices", "others_choices"].map(|part| winner[part].as_f64().unwrap());
    assert!((parts.iter().sum::<f64>() - 1.0).abs() < 1e-4, "{parts:?}");
    assert_eq!(
        review["rolls"],
        winner["chances"].as_array().unwrap().len() - 1
    );
    assert_eq!(review["players"]["yellow"]["choices"], 0.0);
    assert_eq!(review["players"]["yellow"]["skill"], 100.0);
    assert!(review["players"]["red"]["skill"].as_f64().unwrap() < 100.0);
    // The data folder knows that a level played for red.
    let at_home = result_of(
        cavalcade("review --json --data-dir")
            .arg(folder.path())
            .arg(record),
    );
    assert!(at_home["players"]["red"]["skill"].is_null());
    assert_eq!(at_home["players"]["yellow"]["skill"], 100.0);
    let costliest = review["costliest"].as_array().unwrap();
    assert!(costliest.iter().all(|it| it["reason"].is_string()));

    let words =
        String::from_utf8(cavalcade("review").arg(record).output().unwrap().stdout).unwrap();
    assert!(
        words.contains("luck") && words.contains("computer, champion"),
        "{words}"
    );

    let bytes = std::fs::read(record).unwrap();
    std::fs::write(record, &bytes[..bytes.len() - 1]).unwrap();
    assert_refused(cavalcade("review").arg(record), 1, "damaged");
}
