//! How near a board looks to a win, for the engines that seek any route soon.

mod aims;

use std::slice::from_ref;

use statewalk_kit::Direction;

use aims::{Aim, Need, aims, overlap, players};

use crate::cell::Cell;
use crate::planes::{Cells, Planes, Shape, WORD, count_bits, has_any_bit, intersect, unite};
use crate::program::{Pattern, Program, Slots};
use crate::reach::Reach;

/// No distance is greater, which bounds the work on a huge level.
const FAR: usize = 200;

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
    /// The cells that are not walls.
    open: Cells,
    /// For each direction, its offset, and the cells that have a neighbour that way.
    steps: [(isize, Cells); 4],
}

/// Space to work in, kept so that a rating allocates nothing.
pub(crate) struct Flood {
    /// The cells that it has reached, and at first those that it starts from.
    reached: Cells,
    sought: Cells,
    /// One plane: the cells that it spreads from.
    spreading: Planes,
}

impl Flood {
    pub(crate) fn new(shape: Shape) -> Self {
        Self {
            reached: vec![0; shape.words],
            sought: vec![0; shape.words],
            spreading: Planes::new(shape, 1),
        }
    }

    fn begin(&mut self, board: &Planes, start: &Pattern, sought: &[Pattern]) {
        self.reached.fill(0);
        self.sought.fill(0);
        start.find(board, &mut self.reached);
        for pattern in sought {
            pattern.find(board, &mut self.sought);
        }
    }
}

impl Guide {
    pub(crate) fn new(reach: &Reach, slots: &Slots) -> Self {
        let (aims, players, shape) = (aims(reach), players(reach), reach.start.shape);
        let pieces = aims.iter().flat_map(|aim| &aim.0).filter(|cell| {
            let objects = &cell.present[0];
            objects.iter().any(|&it| reach.varies(it)) && !overlap(objects, players)
        });
        // A wall is where neither a player nor a piece can ever come.
        let mut open = vec![0; shape.words];
        for &object in pieces.clone().flat_map(|it| &it.present[0]).chain(players) {
            unite(&mut open, reach.varying(object));
        }
        let pattern = |cell: &Cell| Pattern::of_cell(cell, reach, slots);
        let step = |it| (shape.offset(it, 1), reach.inland[it as usize].to_vec());
        Self {
            aims: aims
                .iter()
                .map(|it| (it.0.each_ref().map(pattern), it.1))
                .collect(),
            player: pattern(&Cell::test(vec![players.clone()], Vec::new())),
            pieces: pieces.map(pattern).collect(),
            open,
            steps: Direction::FOUR.map(step),
        }
    }

    pub(crate) fn rate(&self, program: &Program, board: &Planes, flood: &mut Flood) -> Rating {
        let mut rating = Rating::default();
        for (pattern, must_match) in &program.conditions {
            let mut count = 0;
            pattern.matches(board, |_, cells| count += count_bits(&[cells]));
            rating.unmet += if *must_match {
                (count == 0).into()
            } else {
                count
            };
        }
        for ([sought, means], need) in &self.aims {
            flood.begin(board, means, from_ref(sought));
            if has_any_bit(&flood.sought) || *need == Need::Some {
                // What is gone, such as a player who has drowned, is as far away as can be.
                let distance = self.distance(flood, *need == Need::Each);
                rating.gap += distance.unwrap_or(board.shape.width + board.shape.height);
            }
        }
        flood.begin(board, &self.player, &self.pieces);
        rating.walk = self.distance(flood, false).unwrap_or(0);
        rating
    }

    /// The steps to the nearest sought cell, or their sum for each, by spreading 64 cells at a time.
    /// `None` if a set is empty.
    fn distance(&self, flood: &mut Flood, is_for_each: bool) -> Option<usize> {
        let (count, mut sum, mut has_grown) = (count_bits(&flood.sought), 0, false);
        (count > 0 && has_any_bit(&flood.reached)).then_some(())?;
        for _ in 0..FAR {
            intersect(&mut flood.sought, flood.reached.iter().map(|it| !it));
            let missed = count_bits(&flood.sought);
            if missed == 0 || missed < count && !is_for_each {
                break;
            }
            sum += if is_for_each { missed } else { 1 };
            // A flood that is shut in goes through the walls, as the rules may have some way to.
            let words = flood.reached.iter().zip(&self.open);
            for (spreading, (reached, open)) in flood.spreading[0].iter_mut().zip(words) {
                *spreading = if has_grown { reached & open } else { *reached };
            }
            has_grown = false;
            for (index, reached) in flood.reached.iter_mut().enumerate() {
                let (address, before) = (flood.spreading.shape.address(0) + index * WORD, *reached);
                for (offset, inland) in &self.steps {
                    let next = flood.spreading.window(address.wrapping_add_signed(*offset));
                    *reached |= next & inland[index];
                }
                has_grown |= *reached != before;
            }
        }
        Some(sum)
    }
}
