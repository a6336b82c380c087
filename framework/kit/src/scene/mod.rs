//! What a puzzle says about its looks. Every picture is drawn from this alone.

mod backdrop;
mod locate;

pub use backdrop::{Backdrop, Look, Stage};
pub(crate) use locate::{describe, locate};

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
/// let scene = Scene::new(Some(porter), "1 parcel to go")
///     .piece(porter, Role::Start, "porter", '@')
///     .piece(parcel, Role::Other, "parcel", '$');
/// ```
// Not `Eq`, so that a later release may add a fraction.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene(pub(crate) Frame);

impl Scene {
    /// The scene of a state that is on `cell`, or on no cell in particular.
    ///
    /// The caption says what the picture cannot, such as `timer 5`. It is one line, which may be
    /// empty, and pictures cut a long one short. A cell outside the backdrop is not drawn.
    pub fn new(cell: Option<Position>, caption: impl Into<String>) -> Self {
        Self(Frame {
            cell,
            caption: caption.into(),
            pieces: Vec::new(),
        })
    }

    /// Adds something that moves, in front of the pieces that were added before it.
    ///
    /// The role is [`Start`](Role::Start) for whoever makes the moves, [`Goal`](Role::Goal) for a
    /// piece that is where it belongs, and otherwise [`Other`](Role::Other), which any further role
    /// stands for too. A picture's legend calls the piece `name`. It is marked with the first three
    /// characters of `label`, or with the first of `name` if `label` is empty.
    #[must_use]
    pub fn piece(
        mut self,
        cell: Position,
        role: Role,
        name: &'static str,
        label: impl std::fmt::Display,
    ) -> Self {
        let mut label: String = label.to_string().chars().take(3).collect();
        if label.is_empty() {
            label.extend(name.chars().next());
        }
        let role = match role {
            Role::Start | Role::Goal => role,
            _ => Role::Other,
        };
        self.0.pieces.push((cell, Look { role, name, label }));
        self
    }
}

/// The inside of a [`Scene`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// Where the state is.
    pub cell: Option<Position>,
    /// The puzzle's text, not yet safe for any medium.
    pub caption: String,
    /// What moves.
    pub pieces: Vec<(Position, Look)>,
}
