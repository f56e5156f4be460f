//! A file of several parts, with its kind, its format and a checksum.

use crate::hash::Label;

/// One kind of file.
#[derive(Clone, Copy, Debug)]
pub struct Container {
    /// What every such file starts with.
    pub magic: &'static [u8],
    /// The format that is written.
    pub format: u16,
}

/// Why a file cannot be taken apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum ContainerError {
    #[error("it is another kind of file")]
    OtherKind,
    #[error("it has format {0}: it is damaged, or needs a newer Cavalcade")]
    Format(u16),
    #[error("it is larger than the limit of {} bytes", Container::MAX_BYTES)]
    TooLarge,
    #[error("it is damaged or cut short")]
    Damaged,
}

impl Container {
    /// The largest file that is read.
    pub const MAX_BYTES: usize = 32 << 20;

    /// The file's bytes.
    pub fn join(self, parts: &[impl AsRef<[u8]>]) -> Vec<u8> {
        let mut file = [self.magic, &self.format.to_be_bytes()].concat();
        for part in parts {
            let part = part.as_ref();
            file.extend((part.len() as u32).to_be_bytes());
            file.extend(part);
        }
        let checksum = Label::File.hash_bytes(&[&file]);
        file.extend(checksum.as_bytes());
        file
    }

    /// The parts of a file.
    pub fn split(self, file: &[u8]) -> Result<Vec<&[u8]>, ContainerError> {
        use ContainerError::Damaged;
        let rest = (file.strip_prefix(self.magic)).ok_or(ContainerError::OtherKind)?;
        if file.len() > Self::MAX_BYTES {
            return Err(ContainerError::TooLarge);
        }
        let (&format, rest) = rest.split_first_chunk().ok_or(Damaged)?;
        let format = u16::from_be_bytes(format);
        if format != self.format {
            return Err(ContainerError::Format(format));
        }
        let (mut rest, checksum) = rest.split_last_chunk().ok_or(Damaged)?;
        let covered = &file[..file.len() - checksum.len()];
        if Label::File.hash_bytes(&[covered]).as_bytes() != checksum {
            return Err(Damaged);
        }
        let mut parts = Vec::new();
        while !rest.is_empty() {
            let (&length, after) = rest.split_first_chunk().ok_or(Damaged)?;
            let length = u32::from_be_bytes(length) as usize;
            let (part, after) = after.split_at_checked(length).ok_or(Damaged)?;
            parts.push(part);
            rest = after;
        }
        Ok(parts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KIND: Container = Container {
        magic: b"kind",
        format: 1,
    };

    #[test]
    fn the_parts_come_back_and_any_changed_or_missing_byte_is_noticed() {
        let parts: [&[u8]; 3] = [b"one", b"", b"three"];
        let file = KIND.join(&parts);
        assert_eq!(KIND.split(&file).unwrap(), parts);
        for index in 0..file.len() {
            let mut changed = file.clone();
            changed[index] ^= 1;
            assert!(KIND.split(&changed).is_err());
            assert!(KIND.split(&file[..index]).is_err());
        }
    }
}
