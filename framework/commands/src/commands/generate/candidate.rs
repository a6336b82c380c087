//! Random cases one at a time, and one file of those that are chosen.

use std::ops::Range;

use statewalk_erased::{Case, Entry, Plugin, PreparingTime, Sink};
use statewalk_kit::{Generation, Input, Options, Random, ReadError};

use crate::output::Failure;
use crate::running::watch;

/// A case of more cells is worth a thread that watches over its making.
const MANY_CELLS: u64 = 1 << 18;

/// A puzzle's generator, with what the user asked of it.
pub(super) struct Generator {
    pub(super) plugin: Plugin,
    pub(super) size: Option<(u32, u32)>,
    pub(super) options: Options,
    /// Those of the options that the puzzle's reader takes.
    pub(super) reading: Options,
    pub(super) memory: usize,
}

/// A file of one case.
pub(super) struct Candidate {
    pub(super) text: Vec<u8>,
    /// The random numbers that made it.
    draws: Range<Random>,
}

impl Generator {
    pub(super) fn request(&self, count: u64) -> Generation {
        let request = Generation::new(count).with_options(self.options.clone());
        match self.size {
            Some((rows, columns)) => request.with_size(rows, columns),
            None => request,
        }
    }

    fn text(&self, count: usize, random: &mut Random) -> Result<Vec<u8>, Failure> {
        let (request, mut text) = (self.request(count as u64), Vec::new());
        let (generate, mut own) = (self.plugin.generate, random.clone());
        let make = move || generate(&request, &mut own, &mut text).map(|()| (text, own));
        let (rows, columns) = self.size.unwrap_or_default();
        let result = if u64::from(rows) * u64::from(columns) > MANY_CELLS {
            // The cases that were kept are still written after the total time.
            watch::or_abandon(self.memory, || false, make)?
        } else {
            make()
        };
        (text, *random) = result.map_err(Failure::bad_input)?;
        Ok(text)
    }

    pub(super) fn candidate(&self, seed: u64) -> Result<Candidate, Failure> {
        let mut random = Random::new(seed);
        let text = self.text(1, &mut random)?;
        let draws = Random::new(seed)..random;
        Ok(Candidate { text, draws })
    }

    /// The cases in `text`, if there are just `count`.
    pub(super) fn read(&self, text: &[u8], count: usize) -> Result<Vec<Entry>, Failure> {
        let (name, mut entries) = (self.plugin.name, Entries(Vec::new()));
        let mut input = Input::from_text(FILE, text);
        let cause = match (self.plugin.read)(&mut input, &self.reading, &mut entries) {
            Ok(()) if entries.0.len() == count => return Ok(entries.0),
            Ok(()) => format!("it holds {} cases, not {count}", entries.0.len()),
            Err(error) => error.to_string(),
        };
        Err(Failure::broken(format_args!(
            "{name} cannot read what it generates: {cause}"
        )))
    }

    /// One file of all the `chosen`, which `is_right` approves.
    ///
    /// Only the generator knows its format's headers and numbering, so it writes the cases again,
    /// from the same random numbers. That fails if its cases share something, such as a map, and
    /// then their own files are put end to end.
    pub(super) fn file(
        &self,
        chosen: &[&Candidate],
        mut is_right: impl FnMut(Vec<Entry>) -> Result<bool, Failure>,
    ) -> Result<Vec<u8>, Failure> {
        let mut random = Random::spliced(chosen.iter().map(|it| &it.draws));
        let rewritten = self.text(chosen.len(), &mut random).ok();
        let texts: Vec<_> = chosen.iter().map(|it| &it.text[..]).collect();
        let rewritten =
            rewritten.filter(|_| chosen.last().is_some_and(|it| it.draws.end == random));
        for text in rewritten.into_iter().chain([texts.join(&b'\n')]) {
            if let Ok(entries) = self.read(&text, chosen.len())
                && is_right(entries)?
            {
                return Ok(text);
            }
        }
        Err(Failure::bad_input(format_args!(
            "the cases that {} generates one by one cannot share a file; ask for --count 1",
            self.plugin.name
        )))
    }
}

const FILE: &str = "<generated>";

struct Entries(Vec<Entry>);

impl Sink for Entries {
    fn case(&mut self, title: String, case: Box<dyn Case>) -> Result<(), ReadError> {
        self.0.push(Entry {
            number: self.0.len() as u64 + 1,
            file: FILE,
            title,
            case,
            text_bytes: 0,
            grid: None,
            preparing: PreparingTime::default(),
        });
        Ok(())
    }

    fn progress(&mut self, _: &str, _: u64, _: u64) -> Result<(), ReadError> {
        Ok(())
    }
}
