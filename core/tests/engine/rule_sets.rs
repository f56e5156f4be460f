//! House rules: their names, their conflicts, and the form in which they are stored.

use cavalcade_core::protocol::decode;
use cavalcade_core::{DecodeError, Game, Rule, RuleSetup, Rules, RulesError};

use crate::scene::{rules, try_rules};

#[test]
fn every_value_of_every_rule_can_be_set_alone() {
    for rule in Rule::ALL {
        for &value in rule.values() {
            let mut setup = RuleSetup::of(Game::CaNgua);
            setup.set(rule.name(), value).unwrap();
            assert_eq!(setup.get(rule.name()).as_deref(), Some(value));
            assert!(setup.differences().all(|changed| changed == rule));
        }
    }
}

#[test]
fn a_conflict_names_both_rules() {
    for (text, first, second) in [
        ("ca-ngua barrage=true", "barrage", "sharing"),
        ("petits-chevaux finish=top-steps", "finish", "sharing"),
        ("petits-chevaux dice=2", "dice", "extra_roll"),
        ("ca-ngua-two-dice lane=numbered", "dice", "lane"),
        ("ca-ngua-two-dice lane=numbered-skip", "dice", "lane"),
        ("ca-ngua-two-dice bounce=true", "dice", "bounce"),
        ("ca-ngua-two-dice leap=true", "dice", "leap"),
        (
            "petits-chevaux-traditional passing=true",
            "bounce",
            "passing",
        ),
        (
            "petits-chevaux-traditional sharing=true",
            "bounce",
            "sharing",
        ),
        ("petits-chevaux-traditional lane=free", "bounce", "lane"),
        ("ca-ngua teams=both places=true", "teams", "places"),
        (
            "petits-chevaux-traditional back_capture=true",
            "back_capture",
            "bounce",
        ),
    ] {
        let error = try_rules(text).unwrap_err();
        assert!(matches!(error, RulesError::Conflict { .. }), "{text}");
        let message = error.to_string();
        assert!(
            message.contains(first) && message.contains(second),
            "{text}: {message}"
        );
    }
}

#[test]
fn three_rules_need_the_second_format() {
    assert_eq!(rules("ca-ngua leap=true teams=off").format_needed(), 1);
    for later in ["teams=either", "back_capture=true", "compulsory_entry=true"] {
        let rules = rules(&format!("ca-ngua leap=true {later}"));
        assert_eq!(rules.format_needed(), 2);
    }
}

#[test]
fn an_unknown_name_is_told_from_damage() {
    let refusal = |bytes: &[u8]| decode::<Rules>(bytes).unwrap_err();
    for later in [
        &b"\x04ludo\x00"[..],
        b"\x07ca-ngua\x01\x05wings\x04true",
        b"\x07ca-ngua\x01\x05teams\x05three",
    ] {
        assert!(matches!(refusal(later), DecodeError::Newer(_)));
    }
    for damaged in [&b"\x07ca-ng"[..], b"\x07ca-ngua\x01\x07barrage\x04true"] {
        assert!(matches!(refusal(damaged), DecodeError::Malformed(_)));
    }
}

#[test]
fn wrong_keys_and_values_are_refused_with_the_right_ones() {
    let message = |text| try_rules(text).unwrap_err().to_string();
    assert!(message("ca-ngua barage=true").contains("barrage"));
    assert_eq!(
        message("ca-ngua horses=5"),
        r#"horses: unknown value "5": use one of 1, 2, 3, 4"#
    );
    for (dice, horses) in [(0, 4), (3, 4), (1, 0), (1, 5)] {
        let setup = RuleSetup {
            dice,
            horses,
            ..RuleSetup::default()
        };
        assert!(matches!(
            Rules::try_from(setup),
            Err(RulesError::BadValue { .. })
        ));
    }
}

/// Records hold these bytes, so they can never change.
#[test]
fn rules_are_stored_as_a_game_and_its_differences() {
    let config = bincode::config::standard();
    let stored: [(&str, &[u8]); 2] = [
        ("ca-ngua", b"\x07ca-ngua\x00"),
        (
            "ca-ngua places=true dice=1 horses=2",
            b"\x07ca-ngua\x02\x06horses\x012\x06places\x04true",
        ),
    ];
    for (text, bytes) in stored {
        assert_eq!(
            bincode::serde::encode_to_vec(rules(text), config).unwrap(),
            bytes
        );
        let (decoded, _): (Rules, _) = bincode::serde::decode_from_slice(bytes, config).unwrap();
        assert_eq!(decoded, rules(text));
    }
    let conflict = b"\x07ca-ngua\x01\x07barrage\x04true";
    assert!(bincode::serde::decode_from_slice::<Rules, _>(conflict, config).is_err());
}
