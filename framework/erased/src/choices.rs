//! Which key makes which move, for the terminal and the playground alike.

use crate::names::{direction, piece_move};

/// A game has keys of its own for these.
const OWN_KEYS: [&str; 2] = ["undo", "restart"];
const ARROWS: [&str; 4] = ["up", "right", "down", "left"];

/// The moves of a position: those on the keys for directions, and a menu of the pieces and the rest.
#[derive(Default)]
pub struct Choices {
    names: Vec<String>,
    menu: Vec<Item>,
    /// An index into `menu`.
    cursor: usize,
    is_steered: bool,
}

/// A line of the menu.
struct Item {
    text: String,
    /// The piece that the keys for directions move while it is chosen.
    piece: Option<String>,
    /// Its move, as an index into the names. A piece has one only if it has no other.
    choice: Option<usize>,
}

impl Choices {
    /// Takes the moves of a new position. The cursor stays on a move or a piece that is still there.
    pub fn offer(&mut self, names: Vec<String>) {
        let old = (self.cursor < self.menu.len()).then(|| self.menu.swap_remove(self.cursor));
        (self.names, self.menu) = (names, Vec::new());
        for choice in 0..self.names.len() {
            self.add(choice);
        }
        let (text, piece) = old.map_or((None, None), |old| (Some(old.text), old.piece));
        let find = |text: Option<String>| self.position(&text?);
        let last = self.menu.len().saturating_sub(1);
        self.cursor = find(piece).or(find(text)).unwrap_or(self.cursor.min(last));
    }

    fn add(&mut self, choice: usize) {
        let name = &self.names[choice];
        let piece = piece_move(name).map(|(piece, _)| piece.to_owned());
        if let Some(piece) = &piece
            && self.position(piece).is_none()
        {
            let is_own = |name: &&String| piece_move(name).is_some_and(|it| it.0 == piece);
            self.menu.push(Item {
                text: piece.clone(),
                piece: Some(piece.clone()),
                choice: (self.names.iter().filter(is_own).count() == 1).then_some(choice),
            });
        }
        let is_on_arrow = self.key_of(choice).is_some_and(|way| ARROWS.contains(&way));
        self.is_steered |= self.key_of(choice).is_some();
        if !is_on_arrow && !OWN_KEYS.contains(&name.as_str()) {
            let (text, choice) = (name.clone(), Some(choice));
            self.menu.push(Item {
                text,
                piece,
                choice,
            });
        }
    }

    fn position(&self, text: &str) -> Option<usize> {
        self.menu.iter().position(|item| item.text == text)
    }

    /// The name of each move.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The lines of the menu, and the index of the chosen one.
    pub fn menu(&self) -> (Vec<&str>, usize) {
        let lines = self.menu.iter().map(|item| &*item.text);
        (lines.collect(), self.cursor)
    }

    /// Whether a move of this level has had a direction. If not, the arrows can serve the menu.
    pub fn is_steered(&self) -> bool {
        self.is_steered
    }

    /// The piece that is chosen.
    pub fn piece(&self) -> Option<&str> {
        self.menu.get(self.cursor)?.piece.as_deref()
    }

    /// The move that is chosen.
    pub fn selected(&self) -> Option<usize> {
        self.menu.get(self.cursor)?.choice
    }

    /// The move for the key of a [`direction`]: the chosen piece's shortest that way, or else the
    /// player's own.
    pub fn on_key(&self, way: &str) -> Option<usize> {
        (self.shortest(self.piece(), way)).or_else(|| self.shortest(None, way))
    }

    fn shortest(&self, piece: Option<&str>, way: &str) -> Option<usize> {
        let names = self.names.iter().enumerate();
        let fitting = names.filter(|(_, name)| steering(name) == Some((piece, way)));
        Some(fitting.min_by_key(|&(_, name)| (name.len(), name))?.0)
    }

    /// The direction whose key makes the move `choice`, once its piece is chosen.
    fn key_of(&self, choice: usize) -> Option<&'static str> {
        let (piece, way) = steering(&self.names[choice])?;
        (self.shortest(piece, way) == Some(choice)).then_some(way)
    }

    /// Chooses the move `choice`, or its piece if an arrow makes it.
    pub fn select(&mut self, choice: usize) {
        let own = self.menu.iter().position(|it| it.choice == Some(choice));
        let of_piece = || self.position(piece_move(&self.names[choice])?.0);
        self.cursor = own.or_else(of_piece).unwrap_or(self.cursor);
    }

    /// Chooses the piece called `piece`, and says whether it has a move.
    pub fn select_piece(&mut self, piece: &str) -> bool {
        let found = (self.position(piece)).filter(|&index| self.menu[index].piece.is_some());
        found.inspect(|&index| self.cursor = index).is_some()
    }

    /// Chooses a line of the menu, and gives its move unless it is a piece.
    pub fn select_line(&mut self, line: usize) -> Option<usize> {
        let item = self.menu.get(line)?;
        self.cursor = line;
        item.choice
            .filter(|_| item.piece.as_ref() != Some(&item.text))
    }

    /// Moves the cursor by one line, round the ends.
    pub fn step(&mut self, is_forward: bool) {
        let count = self.menu.len().max(1);
        self.cursor = (self.cursor + if is_forward { 1 } else { count - 1 }) % count;
    }
}

/// The piece, if any, and the direction of the move `name`.
fn steering(name: &str) -> Option<(Option<&str>, &'static str)> {
    let of_piece = piece_move(name).map(|(piece, way)| (Some(piece), way));
    of_piece.or_else(|| Some((None, direction(name)?)))
}
