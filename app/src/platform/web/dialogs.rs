//! The browser's file chooser and downloads.

use cavalcade_core::Evening;
use js_sys::Uint8Array;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;

use super::loader;
use crate::platform::{DialogOutcome, FileRef, RecordFile};

pub async fn choose_record(_kind: String) -> DialogOutcome {
    let Ok(file) = loader::choose_file().await.dyn_into::<web_sys::File>() else {
        return DialogOutcome::Cancelled;
    };
    // One byte too many is enough to have it refused.
    let Ok(start) = file.slice_with_f64_and_f64(0.0, (Evening::MAX_BYTES + 1) as f64) else {
        return DialogOutcome::Unavailable;
    };
    match JsFuture::from(start.array_buffer()).await {
        Ok(buffer) => {
            let bytes = Uint8Array::new(&buffer).to_vec();
            DialogOutcome::Chosen(FileRef::handed(file.name(), bytes.into()))
        }
        Err(_) => DialogOutcome::Unavailable,
    }
}

pub async fn export_file(_kind: String, file: RecordFile) -> DialogOutcome {
    let name = file.name();
    loader::download(&name, &file.to_bytes());
    DialogOutcome::Exported(name, Ok(()))
}

pub async fn export_backup(_kind: String, name: &str, bytes: Vec<u8>) -> DialogOutcome {
    loader::download(name, &bytes);
    DialogOutcome::Exported(name.to_owned(), Ok(()))
}

pub async fn export_picture(name: &str, png: Vec<u8>) -> DialogOutcome {
    loader::download(name, &png);
    DialogOutcome::Exported(name.to_owned(), Ok(()))
}
