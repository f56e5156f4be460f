//! An error in a page fails its test, even if the test never looks at the page again.

use std::panic::{AssertUnwindSafe, catch_unwind};

use cavalcade_tests::Browser::{Chromium, Firefox};
use cavalcade_tests::{Lab, Phone, Player};

use super::server::small_page;

fn failure_of(action: impl FnOnce()) -> String {
    let failure = catch_unwind(AssertUnwindSafe(action)).expect_err("the test fails");
    *failure.downcast().unwrap()
}

#[test]
fn what_a_page_logs_as_an_error_or_throws_fails_its_test() {
    let Some(mut lab) = Lab::new() else { return };
    let folder = small_page();
    let desktop = Player::on_lan(&lab.on_lan()).serving(folder.path());
    let (_host, url) = desktop.host("", "page");
    for browser in [Chromium, Firefox] {
        let Some(mut phone) = Phone::new(browser, &lab.on_lan()) else {
            return;
        };
        // The words are not in the script, which a failure quotes.
        let logged = failure_of(|| {
            phone.open_after("console.error('logged'.toUpperCase())", &url);
            phone.see("nothing that is there");
        });
        assert!(logged.contains("a page has failed: LOGGED"), "{logged}");

        let thrown = failure_of(move || {
            phone.evaluate(
                "new Promise((done) => setTimeout(() => {
                    setTimeout(done);
                    throw new Error('thrown'.toUpperCase());
                }))",
            );
        });
        assert!(thrown.contains("THROWN"), "{thrown}");
    }
}
