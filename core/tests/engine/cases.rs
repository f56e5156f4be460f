//! The reference cases in `rule-cases.jsonl`.

use cavalcade_core::{Colour, Move, PositionSetup, Roll, RuleSetup, Rules};
use serde_json::{Value, from_value};

fn setup_of(written: &Value) -> PositionSetup {
    let mut setup = PositionSetup {
        turn: from_value(written["turn"].clone()).unwrap(),
        misses: written["misses"].as_u64().unwrap_or(0) as u8,
        ..PositionSetup::default()
    };
    for colour in Colour::ALL {
        setup.horses[colour] = from_value(written["horses"][colour.name()].clone()).unwrap();
    }
    setup
}

fn rules_of(question: &Value) -> Rules {
    let mut setup = RuleSetup::of(from_value(question["game"].clone()).unwrap());
    for (key, value) in question["rules"].as_object().unwrap() {
        setup.set(key, value.to_string().trim_matches('"')).unwrap();
    }
    setup.try_into().unwrap()
}

#[test]
fn every_reference_case_holds() {
    let cases: Vec<&str> = include_str!("rule-cases.jsonl").lines().collect();
    assert!(cases.len() >= 40);
    for line in cases {
        let case: Value = serde_json::from_str(line).unwrap();
        let (why, question) = (&case["why"], &case["question"]);
        let rules = rules_of(question);
        let position = setup_of(question).position(&rules).unwrap();
        let roll: Roll = from_value(question["roll"].clone()).unwrap();

        let mut expected_moves = Vec::new();
        for outcome in case["outcomes"].as_array().unwrap() {
            let chosen: Option<Move> = from_value(outcome["move"].clone()).unwrap();
            let expected = setup_of(outcome).position(&rules).unwrap();
            // A case does not say in which order the colours finished.
            let mut after = PositionSetup::from(&position.play(&rules, roll, chosen).unwrap());
            after.ranking.clear();
            assert_eq!(after.position(&rules), Ok(expected), "{why}");
            expected_moves.extend(chosen);
        }
        assert_eq!(
            *position.legal_moves(&rules, roll),
            *expected_moves,
            "{why}"
        );
    }
}
