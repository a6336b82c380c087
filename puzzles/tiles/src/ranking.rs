//! Numbering exactly the boards that can be reached: half of all.
//!
//! The number is made of the blank's cell and the order of the other tiles. Parity settles the
//! last two of those, so they are left out. A move along a row changes only the blank's part, so
//! that is the low digit, and such neighbours get near numbers.

use statewalk::Indexing;
use statewalk_kit::Permutations;

use crate::board::SLOTS;
use crate::{Frame, State, Word};

pub(crate) struct Ranking<'a> {
    frame: &'a Frame,
    orders: Permutations,
    parity: bool,
}

impl<'a> Ranking<'a> {
    /// For the boards of this [parity](crate::Board::parity). `None` if they overflow a `usize`.
    pub(crate) fn new(frame: &'a Frame, parity: bool) -> Option<Self> {
        let cells = usize::from(frame.shape.cells());
        let orders = Permutations::partial(cells - 1, cells - 3)?;
        orders.count().checked_mul(cells)?;
        Some(Self {
            frame,
            orders,
            parity,
        })
    }

    #[inline]
    fn cells(&self) -> usize {
        self.frame.shape.cells().into()
    }
}

impl<W: Word> Indexing<State<W>> for Ranking<'_> {
    fn count(&self) -> usize {
        self.orders.count() * self.cells()
    }

    #[inline]
    fn index(&self, state: &State<W>) -> usize {
        let order = { state.cells }.without(state.blank());
        let order = (0..W::CELLS).map(|place| order.tile(place).wrapping_sub(1));
        self.orders.rank(order) * self.cells() + usize::from(state.blank)
    }

    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "a cell is below 25")]
    fn state(&self, index: usize) -> Option<State<W>> {
        let (shape, cells) = (self.frame.shape, self.cells());
        let blank = (index % cells) as u8;
        let mut order = [0; SLOTS];
        self.orders.unrank(index / cells, &mut order);
        let is_odd = Permutations::is_odd(order[..cells - 1].iter().copied());
        let is_wrong = is_odd ^ shape.flips_parity(blank) ^ self.parity;
        order.swap(cells - 3, cells - 3 + usize::from(is_wrong));
        Some(self.frame.pack((0..shape.cells()).map(|cell| {
            let tile = order[usize::from(cell - u8::from(cell > blank))] + 1;
            tile * u8::from(cell != blank)
        })))
    }
}
