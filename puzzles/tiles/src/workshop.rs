//! Gives each board its frame, and builds each heuristic's tables once for all the boards.

use std::collections::HashMap;

use statewalk::engines::IdaStar;
use statewalk::pattern::{BuildError, PatternDatabase};
use statewalk::{Cancel, Limits, Search, StopReason};
use statewalk_kit::{Cases, Input, ReadError};

use crate::heuristic::{placements, table_sizes};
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
    /// What the pattern tables of all shapes hold.
    table_bytes: usize,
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
            table_bytes: 0,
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
            let room = cases.max_bytes().saturating_sub(self.table_bytes);
            match (
                with_patterns(stock.frame.clone(), room, cases)?,
                self.heuristic,
            ) {
                (Ok(frame), _) => {
                    stock.frame = frame;
                    self.table_bytes += table_sizes(board.shape).iter().sum::<usize>();
                }
                (Err(BuildError::Stopped(StopReason::Memory)), Heuristic::Auto) => input.warn(
                    input.place(),
                    "pattern tables do not fit within --max-memory, so the search is slower",
                ),
                (Err(error), _) => {
                    let advice = "try --set heuristic=linear-conflict";
                    return Err(input.file_error(format_args!("{error}; {advice}")));
                }
            }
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

/// Builds the tables in `room` bytes. The outer error is that of `cases`, as on Ctrl-C.
fn with_patterns(
    frame: Frame,
    room: usize,
    cases: &mut impl Cases,
) -> Result<Result<Frame, BuildError>, ReadError> {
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
    // The limit is on each build, and the largest may come when the other tables are there.
    let sizes = table_sizes(frame.shape);
    let others = sizes.iter().sum::<usize>() - sizes.iter().max().unwrap_or(&0);
    let limits = Limits::new()
        .memory(room.saturating_sub(others))
        .cancelled_by(&cancel);
    let mut builder = PatternDatabase::builder()
        .limits(&limits)
        .progress(&mut progress);
    let built = frame.with_patterns(&mut builder);
    interruption.map_or_else(|| cases.progress(WORK, total, total), Err)?;
    Ok(built)
}
