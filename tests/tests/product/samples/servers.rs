use std::path::Path;

use cavalcade_tests::{Lab, Machine, Process, program};
use tempfile::TempDir;

use super::{copy, sample};

/// The only meeting point that the samples' players were ever given. Nothing answers there.
const GONE: &str =
    "/ip4/198.18.2.2/tcp/4001/p2p/12D3KooWPTx8F3Y7ymVbvwbzw7xyzP3qFoQoGBJ5GVgqMTQtvDhM";

fn run(machine: &Machine, folder: &Path, arguments: &str) -> Process {
    let mut command = machine.command(program());
    command.args(arguments.split(' '));
    Process::spawn(command.arg("--data-dir").arg(folder))
}

/// The guest has no flag, journal or link to go by. Its `servers.txt` names the room's meeting
/// point, and the relay that this once led to.
#[test]
fn a_room_is_found_by_its_code_through_the_servers_that_were_remembered() {
    let Some(mut lab) = Lab::new() else { return };
    let [server, _gone, host, guest] = [(); 4].map(|()| lab.public());
    let folders = TempDir::new().unwrap();
    let folder = |name| folders.path().join(name);
    copy(&sample("saved-teams-v2"), folders.path());
    copy(&folder("zoe/servers.txt"), &folder("guest/servers.txt"));

    let listen = "--listen /ip4/198.18.1.2/udp/4001/quic-v1 --listen /ip4/198.18.1.2/tcp/4001";
    let mut relay = run(&server, &folder("relay"), &format!("relay {listen}"));
    relay.next("listening");
    let resume = format!("resume --headless --meet {GONE}");
    let _room = run(&host, &folder("an"), &resume);
    let watch = "join G6PVE-JJEW4 --watch --headless --join-timeout 170";
    assert_eq!(
        run(&guest, &folder("guest"), watch).next("started")["id"],
        "3c72435033ba223bf7b4b503081b03155a076fc4aa654fa61a2f56e3b3eaf8f9"
    );
}
