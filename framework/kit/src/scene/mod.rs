//! What a puzzle says about its looks. Every picture is drawn from this alone.

mod backdrop;
mod fields;
mod guess;
mod sprite;
mod stage;

use std::borrow::Cow;
use std::fmt::Display;

pub use backdrop::{Backdrop, Look};
pub(crate) use guess::{guess, locate, move_name};
pub use sprite::Sprite;
pub use stage::Stage;

use crate::{Position, Role};

/// What one state looks like, in front of its case's [`Backdrop`].
///
/// A route whose scenes have no pieces is drawn as a line through their cells. If any has a piece,
/// the route is drawn frame by frame. All of a scene's text is shown as text, whatever it holds.
///
/// ```
/// use statewalk_kit::{Position, Role, Scene};
///
/// let (porter, parcel) = (Position::new(1, 1), Position::new(1, 2));
/// let by_symbols = Scene::of([(porter, '@'), (parcel, '$')]);
/// let by_hand = Scene::new(Some(porter), "1 parcel to go")
///     .piece(porter, Role::Start, "porter", '@')
///     .piece(parcel, Role::Other, "parcel", '$');
/// ```
// Not `Eq`, so that a later release may add a fraction.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// Where the state is, if it is on one cell.
    pub cell: Option<Position>,
    /// What the picture cannot show, such as `timer 5`. Pictures cut a long one short.
    pub caption: String,
    items: Vec<Item>,
    /// The rows and columns of a grid in the state.
    board: Option<(u32, u32)>,
}

/// Something in a scene. Only a [`Stage`] knows the legend, and so what the last three look like.
#[derive(Clone, Debug, PartialEq)]
enum Item {
    Piece(Piece),
    Symbol(Position, char),
    /// A cell of a grid in the state, and its `Debug` form.
    Value(Position, String),
    Place(Place),
}

/// A [`Position`] in the state.
#[derive(Clone, Debug, PartialEq)]
struct Place {
    cell: Position,
    /// The number of the field that holds it, and that field's name if it has one.
    field: usize,
    name: String,
    /// Its place among the field's positions, and their count.
    index: usize,
    count: usize,
    is_in_list: bool,
}

/// Something that moves, ready to be drawn.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// In reading order. There is at least one.
    pub cells: Vec<Position>,
    /// How it is shown.
    pub look: Look,
}

impl Piece {
    fn new(cells: impl Into<Vec<Position>>, look: &Look) -> Self {
        let (cells, look) = (cells.into(), look.clone());
        Self { cells, look }
    }
}

impl Scene {
    /// The scene of a state that is on `cell`, or on no cell in particular. The caption may be
    /// empty. A cell outside the backdrop is not drawn.
    pub fn new(cell: Option<Position>, caption: impl Into<String>) -> Self {
        Self {
            cell,
            caption: caption.into(),
            items: Vec::new(),
            board: None,
        }
    }

    /// A scene with each symbol on its cell, drawn and named as the [`Legend`](crate::Legend) says.
    pub fn of(symbols: impl IntoIterator<Item = (Position, char)>) -> Self {
        Self::new(None, "").symbols(symbols)
    }

    /// Adds symbols, as [`of`](Self::of) does.
    #[must_use]
    pub fn symbols(mut self, symbols: impl IntoIterator<Item = (Position, char)>) -> Self {
        let item = |(cell, symbol)| Item::Symbol(cell, symbol);
        self.items.extend(symbols.into_iter().map(item));
        self
    }

    /// Adds something that moves, in front of the pieces that were added before it.
    ///
    /// The role is [`Start`](Role::Start) for whoever makes the moves, [`Goal`](Role::Goal) for a
    /// piece that is where it belongs, [`Block`](Role::Block) for one whose label gives it a colour
    /// of its own, and otherwise [`Other`](Role::Other). A picture's legend calls the piece `name`.
    /// It is marked with the first three characters of `label`, or else with the first of `name`.
    #[must_use]
    pub fn piece(
        self,
        cell: Position,
        role: Role,
        name: impl Into<Cow<'static, str>>,
        label: impl Display,
    ) -> Self {
        self.wide_piece([cell], role, name, label)
    }

    /// As [`piece`](Self::piece), for one that covers several `cells`, such as a car. Pictures
    /// join those that touch, and move them as one.
    #[must_use]
    pub fn wide_piece(
        mut self,
        cells: impl IntoIterator<Item = Position>,
        role: Role,
        name: impl Into<Cow<'static, str>>,
        label: impl Display,
    ) -> Self {
        let mut cells = Vec::from_iter(cells);
        cells.sort_unstable();
        cells.dedup();
        let role = match role {
            Role::Start | Role::Goal | Role::Block => role,
            _ if cells.len() > 1 => Role::Block,
            _ => Role::Other,
        };
        if !cells.is_empty() {
            let look = Look::new(role, name, &label.to_string());
            self.items.push(Item::Piece(Piece { cells, look }));
        }
        self
    }

    /// Gives a [`Sprite`] to each cell of the piece that was added last.
    #[must_use]
    pub fn with_sprite(mut self, sprite: &Sprite) -> Self {
        if let Some(Item::Piece(piece)) = self.items.last_mut() {
            piece.look.sprite = Some(sprite.clone());
        }
        self
    }

    /// How many cells it tells of, as a measure of what it costs to keep and to draw.
    pub fn size(&self) -> usize {
        let size = |item: &Item| match item {
            Item::Piece(piece) => piece.cells.len(),
            _ => 1,
        };
        self.items.iter().map(size).sum()
    }
}
