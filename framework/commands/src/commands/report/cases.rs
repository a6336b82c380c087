//! Which lines are of the same case.
//!
//! Lines with one digest are. A line without one, from a pipe or an early release, has only a name:
//! its file, number and title. It joins the case of that name unless something shows them to differ.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem;

use crate::commands::experiment::Record;

/// Names and digests are held as hashes, so that a case takes about a hundred bytes.
#[derive(Default)]
pub(super) struct Cases {
    /// For each case, the two parts of its digest, or 0 for one that no line has given.
    digests: Vec<[u64; 2]>,
    by_digest: BTreeMap<u64, u32>,
    /// By a name, together with how many earlier cases have it.
    by_name: BTreeMap<u64, u32>,
    /// For each name that has no digest, which of its cases the last line had, and that line's run.
    latest: BTreeMap<u64, (u32, u32)>,
    run: u32,
    last_number: u64,
    /// How many cases have the name of an earlier one, and no digest.
    pub(super) namesakes: u64,
}

impl Cases {
    /// Lines that come after this are from another run.
    pub(super) fn begin_file(&mut self) {
        self.last_number = u64::MAX;
    }

    /// The user says that the baseline is of the same cases, so its names count from their first again.
    pub(super) fn begin_baseline(&mut self) {
        self.latest.clear();
    }

    /// The index of the case of `record`. `has_row` says if a case has a result for its row already.
    pub(super) fn place(&mut self, record: &Record, has_row: impl Fn(u32) -> bool) -> u32 {
        // A run's cases come in order, and `solve` has one line for each.
        let last = mem::replace(&mut self.last_number, record.case);
        self.run +=
            u32::from(record.case < last || record.case == last && record.timings.is_none());
        let digest = record.digest.as_deref();
        if let Some(&case) = digest.and_then(|it| self.by_digest.get(&hash(it))) {
            return case;
        }
        let mut parts = digest.iter().flat_map(|it| it.split('+')).map(hash);
        let parts = [(); 2].map(|()| parts.next().unwrap_or(0));
        let name = hash((&record.file, record.case, &record.title));
        let (count, mut first) = (self.count(), (0, self.run));
        let (namesake, run) = match digest {
            Some(_) => &mut first,
            None => self.latest.entry(name).or_insert(first),
        };
        // The name of a pipe says nothing of what came through it.
        let is_piped = ["<stdin>", "/dev/stdin", "/dev/fd/", "/proc/"]
            .iter()
            .any(|it| record.file.starts_with(it));
        *namesake += u32::from(mem::replace(run, self.run) != self.run && is_piped);
        let case = loop {
            let case = *self.by_name.entry(hash((name, *namesake))).or_insert(count);
            let Some(known) = self.digests.get_mut(case as usize) else {
                self.namesakes += u64::from(*namesake > 0 && digest.is_none());
                self.digests.push(parts);
                break case;
            };
            let may_be_same =
                |part: usize| known[part] == 0 || parts[part] == 0 || known[part] == parts[part];
            if may_be_same(0) && may_be_same(1) && !has_row(case) {
                *known = parts.max(*known);
                break case;
            }
            *namesake += 1;
        };
        self.by_digest.extend(digest.map(|it| (hash(it), case)));
        case
    }

    pub(super) fn count(&self) -> u32 {
        self.digests.len().try_into().unwrap_or(u32::MAX)
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
