//! A panic fails its test, even if the process lives on and the test never looks at it.
//! `browser/errors.rs` shows the same of a page.

use std::process::Command;
use std::{env, io, thread};

use cavalcade_tests::{Process, output_of};

const AS_PROGRAM: &str = "CAVALCADE_TEST_AS_PROGRAM";

/// The current test again, as a program that outlives a thread's panic until its input ends.
fn panicking_program() -> Command {
    if env::var_os(AS_PROGRAM).is_some() {
        assert!(thread::spawn(|| panic!("on purpose")).join().is_err());
        eprintln!("it lives on");
        io::read_to_string(io::stdin()).unwrap();
        std::process::exit(0);
    }
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--nocapture", "--exact", thread::current().name().unwrap()]);
    command.env(AS_PROGRAM, "1");
    command
}

#[test]
#[should_panic = "a process has panicked"]
fn in_a_process_that_is_killed() {
    let mut process = Process::with_input(&mut panicking_program());
    process.wait_for_error("it lives on");
    process.kill();
}

#[test]
#[should_panic = "a process has panicked"]
fn in_a_process_that_ends_well() {
    output_of(&mut panicking_program());
}
