//! What looks promising in a level: its macro moves, its packing order and a board's features.
//!
//! The ideas are those of Yaron Shoham's solver Festival. Everything here works in both directions:
//! pushing the boxes to the goals, or pulling them from the goals to where they began.

pub(crate) mod macros;
pub(crate) mod order;
pub(crate) mod score;
pub(crate) mod tables;

use statewalk::StopReason;

use self::macros::Motion;
use self::order::{Stage, stages};
use self::score::{DOORWAYS, LEFT, OUT_OF_PLAN, REGIONS, Scorer};
use self::tables::{Tables, suits};
use crate::level::Level;
use crate::regions::Regions;
use crate::state::State;

/// The tables for a level's [`Guidance`](statewalk::Guidance).
#[derive(Debug)]
pub(crate) struct Guide {
    tables: Tables,
    order: Vec<Stage>,
}

impl Guide {
    /// No limit can end this work, so it is held to so many cells of walking: some 50 ms.
    const BUDGET: u32 = 2_000_000;

    pub(crate) fn new(level: &Level) -> Option<Self> {
        suits(level).ok()?;
        let mut walks = 0..Self::BUDGET / u32::from(level.floor.len());
        let go_on = &mut || walks.next().map(drop).ok_or(StopReason::GaveUp);
        let tables = Tables::new(level, Motion::Push, go_on).ok()?;
        let order = Tables::new(level, Motion::Pull, go_on)
            .and_then(|reverse| stages(level, [&tables, &reverse], go_on))
            .unwrap_or_default();
        Some(Self { tables, order })
    }

    pub(crate) fn features(&self, level: &Level, state: &State) -> [u16; 4] {
        let regions = Regions::new(&level.floor, &state.boxes);
        let plan = (&self.tables, &self.order[..]);
        let Scorer { score, .. } = Scorer::new(plan, &state.boxes, &regions, state.player);
        [LEFT, OUT_OF_PLAN, REGIONS, DOORWAYS].map(|feature| score[feature])
    }
}
