//! Gives each board its frame, and builds each heuristic's tables once for all the boards.

use std::collections::HashMap;

use statewalk::engines::IdaStar;
use statewalk::pattern::PatternDatabase;
use statewalk::{Cancel, Limits, Search};
use statewalk_kit::{Cases, Input, ReadError};

use crate::heuristic::placements;
use crate::{Board, Frame, Goal, Shape, Sliding, Word};

/// The most that trials may expand for one shape: a few tenths of a second.
const MOST_PATIENCE: u64 = 3_000_000;

#[derive(Clone, Copy)]
pub(crate) enum Heuristic {
    /// Linear conflicts, until trial searches with them have used a set part of the work that
    /// pattern tables would take. Counting expansions, not time, makes the choice repeatable.
    Auto,
    Manhattan,
    LinearConflict,
    Pattern,
}

pub(crate) struct Workshop {
    goal: Goal,
    heuristic: Heuristic,
    stock: HashMap<Shape, Stock>,
}

struct Stock {
    frame: Frame,
    /// The expansions left to trials before tables are built. `None` once the frame is final.
    patience: Option<u64>,
}

impl Workshop {
    pub(crate) fn new(goal: Goal, heuristic: Heuristic) -> Self {
        Self {
            goal,
            heuristic,
            stock: HashMap::new(),
        }
    }

    /// Hands `board` to `cases`. `W` must be the word for its shape.
    pub(crate) fn push<W: Word>(
        &mut self,
        board: &Board,
        input: &Input,
        cases: &mut impl Cases,
    ) -> Result<(), ReadError> {
        let new_stock = || Stock::new(Frame::new(board.shape, self.goal), self.heuristic);
        let stock = self.stock.entry(board.shape).or_insert_with(new_stock);
        if let Some(patience) = &mut stock.patience
            && cases.wants_next()
            && board.can_reach(self.goal)
            && !is_solved_within(patience, &Sliding::<W>::fitted(&stock.frame, board))
        {
            stock.frame = with_patterns(stock.frame.clone(), input, cases)?;
            stock.patience = None;
        }
        cases.push(Sliding::<W>::fitted(&stock.frame, board))
    }
}

impl Stock {
    fn new(frame: Frame, heuristic: Heuristic) -> Self {
        let (patience, frame) = match heuristic {
            Heuristic::Manhattan => (None, frame),
            Heuristic::LinearConflict => (None, frame.with_linear_conflicts()),
            Heuristic::Pattern => (Some(0), frame),
            Heuristic::Auto => {
                let patience = MOST_PATIENCE.min(placements(frame.shape) / 2);
                (Some(patience), frame.with_linear_conflicts())
            }
        };
        Self { frame, patience }
    }
}

/// Searches, and takes what that expands from `patience`.
fn is_solved_within<W: Word>(patience: &mut u64, puzzle: &Sliding<W>) -> bool {
    if *patience == 0 {
        return false;
    }
    let limits = Limits::new().expanded(*patience);
    let report = Search::new(puzzle)
        .limits(&limits)
        .run(&mut IdaStar::new().table(false));
    report.is_ok_and(|report| {
        *patience = patience.saturating_sub(report.stats().expanded);
        report.cost().is_some()
    })
}

fn with_patterns(frame: Frame, input: &Input, cases: &mut impl Cases) -> Result<Frame, ReadError> {
    const WORK: &str = "building pattern tables";
    let (mut done, total) = (0, placements(frame.shape));
    let (cancel, mut interruption) = (Cancel::new(), None);
    let mut progress = |filled| {
        done += filled as u64;
        if let Err(error) = cases.progress(WORK, done.min(total - 1), total) {
            interruption = Some(error);
            cancel.cancel();
        }
    };
    let limits = Limits::new().cancelled_by(&cancel);
    let mut builder = PatternDatabase::builder()
        .limits(&limits)
        .progress(&mut progress);
    let built = frame.with_patterns(&mut builder);
    interruption.map_or_else(|| cases.progress(WORK, total, total), Err)?;
    built.map_err(|error| {
        input.file_error(format_args!("{error}; try --set heuristic=linear-conflict"))
    })
}
