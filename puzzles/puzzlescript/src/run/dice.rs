//! Random choices: really random for a person, and each possibility in turn for a search.

use std::collections::HashMap;

use statewalk_kit::Random;

use crate::limits::{Halt, MAX_OUTCOMES};

/// Without a generator, a move is run again and again, and its choices count up like an odometer.
#[derive(Default)]
pub(crate) struct Dice {
    pub(crate) random: Option<Random>,
    /// What each choice of this run gives, and how many ways it has.
    script: Vec<(usize, usize)>,
    /// The choices that this run has made.
    pub(super) made: usize,
    run: usize,
    /// The last run that came to each point.
    visits: HashMap<Vec<u64>, usize>,
    /// Some choice of this move stood for something that a slice cannot see, and is not luck.
    pub(super) has_guessed: bool,
}

impl Dice {
    /// Makes ready for another move.
    pub(super) fn reset(&mut self) {
        if self.run > 0 || self.made > 0 {
            self.random = std::mem::take(self).random;
        }
    }

    /// A number below `count`.
    pub(super) fn roll(&mut self, count: usize) -> usize {
        if count == 1 {
            return 0;
        }
        self.made += 1;
        if let Some(random) = &mut self.random {
            return random.below(u32::try_from(count).unwrap_or(u32::MAX)) as usize;
        }
        if (self.script.len() + 1..=MAX_OUTCOMES).contains(&self.made) {
            self.script.push((0, count));
        }
        self.script.get(self.made - 1).map_or(0, |choice| choice.0)
    }

    pub(super) fn guess(&mut self) -> bool {
        self.has_guessed = true;
        self.roll(2) == 1
    }

    /// Whether this move has had a choice whose possibilities are gone through.
    pub(super) fn has_branched(&self) -> bool {
        self.made > 0 && self.random.is_none()
    }

    /// Notes a `point` of a run, which must hold all that the rest depends on. Returns whether this
    /// run has been there before, and ends the run if another has gone on from there.
    pub(super) fn visit(&mut self, point: Vec<u64>) -> Result<bool, Halt> {
        let is_retracing = self.made < self.script.len();
        match self.visits.insert(point, self.run) {
            Some(run) if run == self.run => Ok(true),
            Some(_) if !is_retracing => Err(Halt::Known),
            _ => Ok(false),
        }
    }

    /// Goes on to the next run, if there is one.
    pub(super) fn advance(&mut self) -> Result<bool, Halt> {
        if self.run.max(self.made) >= MAX_OUTCOMES {
            return Err(Halt::TooManyOutcomes);
        }
        while self.script.pop_if(|it| it.0 + 1 == it.1).is_some() {}
        let Some((last, _)) = self.script.last_mut() else {
            return Ok(false);
        };
        *last += 1;
        (self.made, self.run) = (0, self.run + 1);
        Ok(true)
    }
}
