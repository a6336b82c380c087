//! What a cell of a maze holds.

/// One cell of a maze. The start is a floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    /// Cannot be entered.
    Wall,
    /// Takes a minute to enter.
    Floor,
    /// Ends the escape.
    Exit,
    /// Sets the timer back to full.
    Reset,
}
