//! Makes the page's folder from the game's WebAssembly: `cavalcade-pack [--quick] WASM FOLDER`.
//!
//! What the index loads is named after its content, so that a browser may keep it for ever. The
//! index and the service worker also give each one's hash, so that the browser checks what it keeps.

mod order;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use libdeflater::{CompressionLvl, Compressor};
use sha2::{Digest, Sha256};
use wasm_bindgen_cli_support::Bindgen;
use wasm_encoder::CustomSection;

const PREFIX: &str = "cavalcade-";
const MANIFEST: &str = "manifest.webmanifest";
/// They share one scope, and each uses only those before it.
const SCRIPTS: [&str; 6] = [
    include_str!("../../words.js"),
    include_str!("../../screen.js"),
    include_str!("../../back.js"),
    include_str!("../../exchange.js"),
    include_str!("../../install.js"),
    include_str!("../../loader.js"),
];

fn main() -> anyhow::Result<()> {
    let paths: Vec<_> = env::args_os().skip(1).map(PathBuf::from).collect();
    let (is_quick, wasm, folder) = match paths.as_slice() {
        [wasm, folder] => (false, wasm, folder),
        [flag, wasm, folder] if flag == "--quick" => (true, wasm, folder),
        _ => bail!("usage: cavalcade-pack [--quick] WASM FOLDER"),
    };
    let mut bound = Bindgen::new()
        .input_path(wasm)
        .web(true)?
        .generate_output()?;
    let mut module = order::sort_functions(&bound.wasm_mut().emit_wasm())?;
    // In here they are compressed and checked along with the game.
    module.section(&CustomSection {
        name: "bindings".into(),
        data: bound.js().as_bytes().into(),
    });
    let level = if is_quick {
        CompressionLvl::default()
    } else {
        CompressionLvl::best()
    };
    let game = gzip(&module.finish(), level)?;

    clear(folder).with_context(|| format!("cannot use {folder:?}"))?;
    write_page(folder, &game)
}

/// Not every static host compresses WebAssembly, so the page unpacks it by itself.
fn gzip(bytes: &[u8], level: CompressionLvl) -> anyhow::Result<Vec<u8>> {
    let mut compressor = Compressor::new(level);
    let mut packed = vec![0; compressor.gzip_compress_bound(bytes.len())];
    let length = compressor.gzip_compress(bytes, &mut packed)?;
    packed.truncate(length);
    Ok(packed)
}

fn write_page(folder: &Path, game: &[u8]) -> anyhow::Result<()> {
    let mut index = include_str!("../../index.html").replace("@SIZE@", &game.len().to_string());
    let mut manifest = include_str!("../../manifest.webmanifest").to_owned();
    let mut kept = Vec::new();
    for (mark, extension, bytes) in [
        ("GAME", "bin", game),
        ("ICON", "svg", include_bytes!("../../../assets/icon.svg")),
        ("ICON_SMALL", "png", include_bytes!("../../icons/small.png")),
        ("ICON_LARGE", "png", include_bytes!("../../icons/large.png")),
        ("ICON_FULL", "png", include_bytes!("../../icons/full.png")),
    ] {
        let name = format!("{PREFIX}{}.{extension}", short_hash(bytes));
        fs::write(folder.join(&name), bytes)?;
        index = index.replace(&format!("@{mark}@"), &name);
        index = index.replace(&format!("@{mark}_HASH@"), &integrity(bytes));
        manifest = manifest.replace(&format!("@{mark}@"), &name);
        // The system keeps an installed app's icon by itself.
        if extension != "png" {
            kept.push([name, integrity(bytes)]);
        }
    }
    kept.push([MANIFEST.to_owned(), integrity(manifest.as_bytes())]);

    let index = index.replace("@SCRIPT@", &without_comments(&SCRIPTS.concat()));
    let worker = without_comments(include_str!("../../worker.js"));
    let worker = worker.replace("@FILES@", &format!("{kept:?}"));
    let build = short_hash(format!("{index}{worker}").as_bytes());
    let not_found = without_comments(include_str!("../../not-found.js"));
    let not_found = include_str!("../../404.html").replace("@SCRIPT@", &not_found);
    for (name, text) in [
        (MANIFEST, manifest),
        ("404.html", not_found),
        ("index.html", index),
        ("worker.js", worker),
    ] {
        fs::write(folder.join(name), text.replace("@BUILD@", &build))?;
    }
    Ok(())
}

fn short_hash(bytes: &[u8]) -> String {
    let hash = Sha256::digest(bytes);
    hash[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

fn integrity(bytes: &[u8]) -> String {
    format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(bytes)))
}

/// Leaves out the lines that hold nothing else. No script has a string of several lines.
fn without_comments(script: &str) -> String {
    let is_comment = |line: &str| {
        matches!(line, "" | "/**" | "*/")
            || line.starts_with("//")
            || line.starts_with("* ")
            || (line.starts_with("/**") && line.ends_with("*/"))
    };
    let lines = script.lines().map(str::trim);
    Vec::from_iter(lines.filter(|line| !is_comment(line))).join("\n")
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
