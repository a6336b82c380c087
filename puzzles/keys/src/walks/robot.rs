//! The walks of one robot.
//!
//! Two bounds that add up keep the order of its keys in check: one for the steps over bridges
//! (`crossings`), and one for all the others (`tour`).

use statewalk::StopReason;
use statewalk_kit::{Grid, Position, Preparation};

use super::crossings::Crossings;
use super::cuts::Tree;
use super::network::Network;
use super::order::Order;
use super::pockets::Pocket;
use super::tour::Tour;
use crate::letters::Keys;
use crate::reach::Goal;
use crate::tile::{Tile, doors_at, keys_at};

pub(super) struct Robot {
    pub(super) network: Network,
    /// What it can reach, given the others' help, and the needed keys that it alone can.
    pub(super) keys: Keys,
    pub(super) own: Keys,
    pub(super) has_exit: bool,
    /// The pockets whose mouth is at each point.
    pockets: Vec<Vec<Pocket>>,
    crossings: Crossings,
    tour: Option<Tour>,
}

impl Robot {
    pub(super) fn new(
        tiles: &Grid<Tile>,
        Tree {
            start,
            points,
            cuts,
        }: Tree,
        (goal, order, own): (Goal, &Order, Keys),
        preparation: &Preparation<'_>,
    ) -> Result<Self, StopReason> {
        // On the way to an exit, a key need not be fetched at all.
        let its_pockets = cuts.iter().filter(|_| matches!(goal, Goal::Hold(_)));
        let its_pockets = its_pockets.filter(|cut| own.contains(keys_at(tiles, &cut.beyond)));
        let mut cells = points;
        cells.extend(its_pockets.clone().map(|cut| cut.mouth));
        cells.sort_unstable();
        cells.dedup();
        let network = Network::new(tiles, start, &cells, order.useful, preparation)?;
        let number = |cell| cells.partition_point(|&other| other < cell);
        let mut pockets: Vec<Vec<Pocket>> = cells.iter().map(|_| Vec::new()).collect();
        for cut in its_pockets {
            let (keys, doors) = (keys_at(tiles, &cut.beyond), doors_at(tiles, &cut.beyond));
            pockets[number(cut.mouth)].push(Pocket::new(&network, number(cut.mouth), keys, doors));
        }
        let crossings = Crossings::new(&network, cuts, order, own);
        let lengths = network.lengths(|from, to| crossings.between(from, to));
        Ok(Self {
            network,
            keys: keys_at(tiles, &cells) & order.useful,
            own,
            has_exit: cells.iter().any(|&cell| tiles[cell] == Tile::Exit),
            pockets,
            crossings,
            tour: Tour::new(lengths, number(start), own),
        })
    }

    /// Calls `emit` with each new key or exit that can be walked to from `cell` without passing
    /// another or a pocket that is due, and with the steps to it. Returns the shut doors that it met.
    pub(super) fn each(
        &self,
        cell: Position,
        keys: Keys,
        mut emit: impl FnMut(Position, u32),
    ) -> Keys {
        let Some(from) = self.network.find(cell) else {
            return Keys::empty();
        };
        let mut doors = self.network.points[from].doors;
        self.network.spread(from, keys, |number, steps, wanted| {
            let point = &self.network.points[number];
            if self.passes(point.tile, keys) {
                doors |= point.doors;
                let pockets = self.pockets[number].iter();
                let due: Keys = pockets.filter_map(|it| it.due(keys)).collect();
                return Some(if due.is_empty() { wanted } else { wanted & due });
            } else if wanted.contains(point.tile.key()) {
                emit(point.cell, steps);
            }
            None
        });
        doors - keys
    }

    /// Never more than the steps from a stop to its own keys, and then to an exit if it has one.
    pub(super) fn lower_bound(&self, from: usize, keys: Keys) -> u32 {
        let missing = self.own - keys;
        let inside = self.tour.as_ref().map(|it| it.lower_bound(from, missing));
        self.crossings.lower_bound(from, missing) + inside.unwrap_or(0)
    }

    /// Whether a walk with `keys` in hand goes on through `tile`.
    pub(super) fn passes(&self, tile: Tile, keys: Keys) -> bool {
        tile.is_plain(self.network.useful) || keys.intersects(tile.key() | tile.door())
    }
}
