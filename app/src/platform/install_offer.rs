/// What a page could do to become an app.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(any(target_family = "wasm", test)), expect(dead_code))]
pub enum InstallOffer {
    /// The browser asks the player.
    Prompt,
    /// The player does it in Safari's Share menu. The app then has a storage of its own.
    ShareMenu,
    BrowserMenu,
    /// It is in a chat app's own browser, and should first go to a real one.
    LeaveWebView,
}
