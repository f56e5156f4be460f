//! Gives the Windows program its icon and its name.

const ICON: &str = "assets/icon.ico";

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed={ICON}");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return Ok(());
    }
    winresource::WindowsResource::new()
        .set_icon(ICON)
        .set("ProductName", "Cavalcade")
        // The task manager and the firewall's question show this one.
        .set("FileDescription", "Cavalcade")
        .compile()
}
