//! Makes the page's folder from the game's WebAssembly: `cavalcade-pack WASM FOLDER`.
//!
//! Every file but the index is named after its content, so that a browser may keep it for ever.
//! The index also gives each one's hash, so that the browser checks what it has kept.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};
use wasm_bindgen_cli_support::Bindgen;

const PREFIX: &str = "cavalcade-";

fn main() -> anyhow::Result<()> {
    let paths: Vec<_> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [wasm, folder] = paths.as_slice() else {
        bail!("usage: cavalcade-pack WASM FOLDER");
    };
    let mut bound = Bindgen::new()
        .input_path(wasm)
        .web(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate_output()?;
    // Not every static host compresses WebAssembly, so the page unpacks it by itself.
    let mut game = GzEncoder::new(Vec::new(), Compression::best());
    game.write_all(&bound.wasm_mut().emit_wasm())?;
    let game = game.finish()?;

    clear(folder).with_context(|| format!("cannot use {folder:?}"))?;
    let mut index = include_str!("../../index.html").replace("@SIZE@", &game.len().to_string());
    for (mark, extension, bytes) in [
        ("GAME", "bin", game.as_slice()),
        ("BINDINGS", "js", bound.js().as_bytes()),
        ("LOADER", "js", include_bytes!("../../loader.js")),
        ("ICON", "svg", include_bytes!("../../../assets/icon.svg")),
    ] {
        let hash = Sha256::digest(bytes);
        let start = u64::from_be_bytes(hash[..8].try_into()?);
        let name = format!("{PREFIX}{start:016x}.{extension}");
        fs::write(folder.join(&name), bytes)?;
        let integrity = format!("sha256-{}", BASE64_STANDARD.encode(hash));
        index = index.replace(&format!("@{mark}@"), &name);
        index = index.replace(&format!("@{mark}_HASH@"), &integrity);
    }
    Ok(fs::write(folder.join("index.html"), index)?)
}

/// Removes what an earlier build left, and nothing else.
fn clear(folder: &Path) -> anyhow::Result<()> {
    fs::create_dir_all(folder)?;
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let is_hash = |rest: &str| rest.len() == 16 && u64::from_str_radix(rest, 16).is_ok();
        if stem.strip_prefix(PREFIX).is_some_and(is_hash) {
            fs::remove_file(&path)?;
        }
    }
    Ok(())
}
