//! Names for cases that hold wherever their files lie, and change if the files do.

use std::io::{self, Write};

use statewalk_erased::Entry;
use xxhash_rust::xxh64::Xxh64;

use crate::output::Failure;
use crate::running::source::Source;

/// For each input that can be read twice: its name, and a hash of it and of those before it.
pub(super) struct Digests(Vec<(String, String)>);

impl Digests {
    pub(super) fn of(source: &Source) -> Result<Self, Failure> {
        let (mut hash, mut digests) = (Hash(Xxh64::new(0)), Vec::new());
        for path in source.files.iter().take_while(|it| source.can_reread(it)) {
            let name = source.copy(path, &mut hash)?;
            digests.push((name, format!("{:016x}", hash.0.digest())));
            hash.0.update(&[0]);
        }
        Ok(Self(digests))
    }

    pub(super) fn of_case(&self, entry: &Entry) -> Option<String> {
        let (_, hash) = self.0.iter().find(|(name, _)| name == entry.file)?;
        Some(format!("{hash}-{}", entry.number))
    }

    /// Whether `digest` is that of the case with this `number`.
    pub(super) fn include(&self, digest: &str, number: u64) -> bool {
        let hash = digest.strip_suffix(&format!("-{number}"));
        self.0.iter().any(|(_, known)| Some(known.as_str()) == hash)
    }
}

/// It leaves out carriage returns, which a checkout on Windows adds.
struct Hash(Xxh64);

impl Write for Hash {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        (bytes.split(|&byte| byte == b'\r')).for_each(|part| self.0.update(part));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
