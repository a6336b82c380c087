//! Names for cases that hold wherever their files lie, and change if the files do.
//!
//! A digest is `FILES-NUMBER`, and then `+OTHERS` if the reader opened other files, such as a map.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use statewalk_erased::Entry;
use xxhash_rust::xxh64::Xxh64;

use crate::output::{Result, lock};
use crate::running::{Source, input};

#[derive(Default)]
pub(crate) struct Digests {
    /// For each input that can be read twice: its name, and a hash of it and of those before it.
    inputs: Vec<(String, u64)>,
    others: Mutex<HashMap<PathBuf, Option<u64>>>,
}

impl Digests {
    pub(crate) fn of(source: &Source) -> Result<Self> {
        let (mut hash, mut digests, given) = (Xxh64::default(), Self::default(), &source.arguments);
        if let Some(symbols) = given.symbols.as_ref().filter(|it| !it.is_empty()) {
            hash.update(format!("{symbols:?}").as_bytes());
        }
        for path in given.files.iter().take_while(|it| input::can_reread(it)) {
            let own = absorb(path, &mut hash)?;
            digests.inputs.push((input::name(path), own));
            hash.update(&[0]);
        }
        Ok(digests)
    }

    /// `versions` are one case, as it was read under each setting of the puzzle's options.
    pub(crate) fn of_case(&self, versions: &[Entry]) -> Option<String> {
        let (_, input) = self.inputs.iter().find(|it| it.0 == versions[0].file)?;
        let digest = format!("{input:016x}-{}", versions[0].number);
        let mut paths: Vec<_> = versions.iter().flat_map(|it| &*it.other_files).collect();
        paths.dedup();
        let mut others = Xxh64::default();
        for &path in &paths {
            // A pipe has been emptied, and opening it again would wait.
            let hash = || absorb(Some(path).filter(|it| it.is_file())?, &mut Xxh64::default()).ok();
            let hash = *lock(&self.others).entry(path.clone()).or_insert_with(hash);
            others.update(&hash?.to_le_bytes());
        }
        let others = paths.first().map(|_| format!("+{:016x}", others.digest()));
        Some(digest + &others.unwrap_or_default())
    }

    /// Whether `digest` may be that of the case with this `number`. The other files are not yet known.
    pub(crate) fn include(&self, digest: &str, number: u64) -> bool {
        let own = digest.split('+').next();
        (self.inputs.iter()).any(|(_, input)| own == Some(&format!("{input:016x}-{number}")))
    }
}

/// Adds an input to `hash`, but for its carriage returns, which a checkout on Windows adds.
fn absorb(path: &Path, hash: &mut Xxh64) -> Result<u64> {
    let (mut source, mut chunk) = (input::open(path)?, vec![0; 1 << 16]);
    while let count @ 1.. = source.read(&mut chunk).map_err(input::unreadable(path))? {
        (chunk[..count].split(|&byte| byte == b'\r')).for_each(|part| hash.update(part));
    }
    Ok(hash.digest())
}
