//! Names for cases that hold wherever their files lie, and change if the files do.
//!
//! A digest is `FILES-NUMBER`, and then `+OTHERS` if the reader opened other files, such as a map.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use statewalk_erased::Entry;
use xxhash_rust::xxh64::Xxh64;

use crate::output::{Failure, lock};
use crate::running::source::Source;

pub(crate) struct Digests {
    /// For each input that can be read twice: its name, and a hash of it and of those before it.
    inputs: Vec<(String, String)>,
    others: Mutex<HashMap<PathBuf, Option<u64>>>,
}

impl Digests {
    pub(crate) fn of(source: &Source) -> Result<Self, Failure> {
        let (mut hash, mut inputs) = (Hash::default(), Vec::new());
        if !source.symbols.is_empty() {
            hash.0.update(format!("{:?}", source.symbols).as_bytes());
        }
        for path in source.files.iter().take_while(|it| source.can_reread(it)) {
            let name = source.copy(path, &mut hash)?;
            inputs.push((name, format!("{:016x}", hash.0.digest())));
            hash.0.update(&[0]);
        }
        let others = Mutex::default();
        Ok(Self { inputs, others })
    }

    /// `versions` are one case, as it was read under each setting of the puzzle's options.
    pub(crate) fn of_case(&self, versions: &[&Entry]) -> Option<String> {
        let entry = versions.first()?;
        let (_, input) = self.inputs.iter().find(|(name, _)| name == entry.file)?;
        let digest = format!("{input}-{}", entry.number);
        let mut paths: Vec<_> = versions.iter().flat_map(|it| &*it.other_files).collect();
        if paths.is_empty() {
            return Some(digest);
        }
        paths.dedup();
        let (mut known, mut others) = (lock(&self.others), Xxh64::default());
        for path in paths {
            let hash = known.entry(path.clone()).or_insert_with(|| of_file(path));
            others.update(&(*hash)?.to_le_bytes());
        }
        Some(format!("{digest}+{:016x}", others.digest()))
    }

    /// Whether `digest` may be that of the case with this `number`. The other files are not yet known.
    pub(crate) fn include(&self, digest: &str, number: u64) -> bool {
        let own = digest.split('+').next();
        (self.inputs.iter()).any(|(_, input)| own == Some(&format!("{input}-{number}")))
    }
}

fn of_file(path: &Path) -> Option<u64> {
    // A pipe has been emptied, and opening it again would wait.
    let mut file = path.is_file().then(|| File::open(path))?.ok()?;
    let mut hash = Hash::default();
    io::copy(&mut file, &mut hash).ok()?;
    Some(hash.0.digest())
}

/// It leaves out carriage returns, which a checkout on Windows adds.
#[derive(Default)]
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
