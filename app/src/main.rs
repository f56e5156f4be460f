//! The Cavalcade program.

fn main() {}
