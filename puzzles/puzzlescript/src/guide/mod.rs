//! How near a board looks to a win, for the engines that seek any route soon.

mod aims;
mod flood;

use aims::{Aim, Need, aims};
pub(crate) use flood::Flood;
use flood::Terrain;

use crate::fit::Fitter;
use crate::game::{Cell, Game};
use crate::layout::Layout;
use crate::planes::{Planes, WORD, has_any_bit};
use crate::program::{Pattern, Program};
use crate::reach::Reach;

/// What is left to do on a board.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rating {
    /// The cells that break a win condition, and the conditions that lack a cell.
    pub(crate) unmet: usize,
    /// The steps between the things that should meet.
    pub(crate) gap: usize,
    /// The steps from a player to the nearest such thing that can change.
    pub(crate) walk: usize,
}

pub(crate) struct Guide {
    aims: Vec<Aim<Pattern>>,
    player: Pattern,
    /// What a player may have to walk to.
    pieces: Vec<Pattern>,
    terrain: Terrain,
}

impl Guide {
    pub(crate) fn new(game: &Game, start: &Layout, reach: &Reach, program: &Program) -> Self {
        let fitter = Fitter::new(game, start, reach, &program.slots);
        let (aims, players) = (aims(game, start), game.names.members(game.player));
        let cells = aims.iter().flat_map(|aim| [&aim.sought, &aim.means]);
        let pieces = cells.filter(|cell| {
            let objects = &cell.present[0];
            objects.iter().any(|&it| reach.varies(it))
                && !objects.iter().any(|it| players.contains(it))
        });
        let pieces: Vec<_> = pieces.collect();

        // A wall is where neither a player nor a piece can ever come.
        let mut open = vec![0; start.shape.words];
        for &object in pieces.iter().flat_map(|it| &it.present[0]).chain(players) {
            let words = open.iter_mut().zip(reach.varying(object));
            words.for_each(|(open, word)| *open |= word);
        }
        let fit_aim = |aim: &Aim<_>| Aim {
            sought: fitter.lone_cell(&aim.sought),
            means: fitter.lone_cell(&aim.means),
            need: aim.need,
        };
        Self {
            aims: aims.iter().map(fit_aim).collect(),
            player: fitter.lone_cell(&Cell::holding(players.to_vec())),
            pieces: pieces.iter().map(|it| fitter.lone_cell(it)).collect(),
            terrain: Terrain::new(start.shape, reach, open),
        }
    }

    pub(crate) fn rate(&self, program: &Program, board: &Planes, flood: &mut Flood) -> Rating {
        let (shape, mut rating) = (program.slots.shape, Rating::default());
        for (pattern, must_match) in &program.conditions {
            let mut count = 0;
            pattern.for_each_word(board, |_, matches| count += matches.count_ones() as usize);
            rating.unmet += if *must_match {
                usize::from(count == 0)
            } else {
                count
            };
        }
        for aim in &self.aims {
            find([&aim.means], board, &mut flood.reached);
            find([&aim.sought], board, &mut flood.sought);
            if has_any_bit(&flood.sought) || aim.need == Need::Some {
                // What is gone, such as a player who has drowned, is as far away as can be.
                let distance = self.terrain.distance(flood, aim.need == Need::Each);
                rating.gap += distance.unwrap_or(shape.width + shape.height);
            }
        }
        find([&self.player], board, &mut flood.reached);
        find(&self.pieces, board, &mut flood.sought);
        rating.walk = self.terrain.distance(flood, false).unwrap_or(0);
        rating
    }
}

/// Sets `cells` to those that match one of `patterns`.
fn find<'a>(patterns: impl IntoIterator<Item = &'a Pattern>, board: &Planes, cells: &mut [u64]) {
    cells.fill(0);
    for pattern in patterns {
        pattern.for_each_word(board, |first, matches| cells[first / WORD] |= matches);
    }
}
