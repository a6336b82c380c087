//! The frames that a file's boards share, and when their tables are built.

use std::collections::HashMap;
use std::sync::Arc;

use statewalk::engines::IdaStar;
use statewalk::pattern::{BuildError, PatternDatabase};
use statewalk::{Search, StopReason};
use statewalk_kit::{Preparation, PrepareError};

use crate::heuristic::{self, placements};
use crate::options::Heuristic;
use crate::{Frame, Shape, Sliding, Word};

/// The most that trials may expand for one shape: a few tenths of a second.
const MOST_TRIAL_EXPANSIONS: u64 = 3_000_000;

#[derive(Debug, Default)]
pub(crate) struct Frames {
    heuristic: Heuristic,
    /// By the shape, and the cell where the blank belongs.
    shared: HashMap<(Shape, u8), Shared>,
    /// What all the pattern tables hold.
    table_bytes: usize,
}

/// What serves all goals that differ only in the names of their tiles.
#[derive(Debug)]
struct Shared {
    /// The best frame for the latest of them.
    best: Frame,
    /// The expansions left to trials before tables are built, or `None` once that is settled.
    allowance: Option<u64>,
    tables: Option<Vec<Arc<PatternDatabase>>>,
}

impl Frames {
    pub(crate) fn new(heuristic: Heuristic) -> Self {
        Self {
            heuristic,
            ..Self::default()
        }
    }

    /// Gives `puzzle` the heuristic that the user chose, or that it is worth: the first board that
    /// [is not easy](is_easy) gets pattern tables.
    pub(crate) fn equip<W: Word>(
        &mut self,
        puzzle: &mut Sliding<W>,
        preparation: &Preparation<'_>,
    ) -> Result<(), PrepareError> {
        let frame = &mut puzzle.frame;
        let without_tables = || match self.heuristic {
            Heuristic::Manhattan | Heuristic::Pattern => frame.clone(),
            Heuristic::LinearConflict | Heuristic::Auto => frame.clone().with_linear_conflicts(),
        };
        let shared = self.shared.entry((frame.shape, frame.goal.cell_of(0)));
        let Shared {
            best,
            allowance,
            tables,
        } = shared.or_insert_with(|| Shared {
            best: without_tables(),
            allowance: match self.heuristic {
                Heuristic::Manhattan | Heuristic::LinearConflict => None,
                Heuristic::Pattern => Some(0),
                Heuristic::Auto => Some(MOST_TRIAL_EXPANSIONS.min(placements(&frame.goal) / 2)),
            },
            tables: None,
        });
        if best.goal != frame.goal {
            *best =
                (tables.clone()).map_or_else(without_tables, |it| frame.clone().with_tables(it));
        }
        frame.clone_from(best);
        if allowance
            .as_mut()
            .is_none_or(|left| is_easy(puzzle, left, preparation))
        {
            return Ok(());
        }
        *allowance = None;
        match heuristic::tables(&best.goal, &mut self.table_bytes, preparation) {
            Ok(built) => *best = best.clone().with_tables(tables.insert(built).clone()),
            Err(BuildError::Stopped(reason))
                if reason != StopReason::Memory || self.heuristic == Heuristic::Auto =>
            {
                return Err(reason.into());
            }
            Err(error) => {
                let advice = "try --set heuristic=linear-conflict";
                return Err(PrepareError::new(format_args!("{error}; {advice}")));
            }
        }
        puzzle.frame.clone_from(best);
        Ok(())
    }
}

/// Whether `puzzle` is solved within `allowance`, from which what that expands is taken.
fn is_easy<W: Word>(
    puzzle: &Sliding<W>,
    allowance: &mut u64,
    preparation: &Preparation<'_>,
) -> bool {
    if !puzzle.is_solvable || *allowance == 0 {
        return !puzzle.is_solvable;
    }
    let limits = preparation.limits().expanded(*allowance);
    let report = Search::new(puzzle)
        .limits(&limits)
        .run(&mut IdaStar::new().table(false));
    report.is_ok_and(|report| {
        *allowance = allowance.saturating_sub(report.stats().expanded);
        report.cost().is_some()
    })
}
