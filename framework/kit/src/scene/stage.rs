//! Matching a case's first scene with its legend, to learn what moves and what each thing looks like.

use std::collections::{BTreeMap, HashMap, HashSet};

use statewalk::wording::without_quotes;

use super::guess::cell_name;
use super::{Backdrop, Item, Look, Piece, Place, Scene};
use crate::grid::Lattice;
use crate::{Grid, Legend, Position, Role};

/// The values that are drawn as nothing, unless the legend says otherwise.
const BLANK: [&str; 6] = ["'.'", "' '", "'_'", "0", "false", "None"];

/// A case's backdrop without its pieces, and the looks of those.
#[derive(Debug)]
pub struct Stage {
    backdrop: Backdrop,
    /// By the `Debug` form of a symbol, or of a value that stands for one in the state's grid.
    values: HashMap<String, Look>,
    /// Whether the state's grid tells walls from floor, so that walls may come and go.
    holds_walls: bool,
    /// By field: the cell and the look of each position at the start.
    places: BTreeMap<usize, Vec<(Position, Look)>>,
    /// Whether one position is all that moves, which is drawn as a line and not as a piece.
    is_walk: bool,
    follows_cell: bool,
    opening: Vec<Piece>,
}

impl Stage {
    /// From the puzzle's `own` backdrop, or else the one that was `read`. `moves` names those of
    /// the start. `None` if nothing tells of a board.
    pub fn new(
        own: Option<Backdrop>,
        read: Option<&Backdrop>,
        opening: Option<&Scene>,
        moves: impl FnOnce() -> Vec<String>,
    ) -> Option<Self> {
        let empty = Scene::new(None, "");
        let (opening, is_own) = (opening.unwrap_or(&empty), own.is_some());
        let legend = read.into_iter().chain(&own).flat_map(|it| &it.looks[1..]);
        let symbol =
            |look: &Look| Some((format!("{:?}", look.label.chars().next()?), look.clone()));
        let values = legend.filter_map(symbol).collect();
        let read = read.filter(|read| opening.board.is_none_or(|size| size == read.size()));
        let backdrop = own.or_else(|| read.cloned()).or_else(|| {
            let (rows, columns) = opening.board?;
            let floor = Grid::from_fn(rows, columns, |_| '.')?;
            Some(Backdrop::new(&floor, &Legend::new()))
        })?;
        let mut stage = Self {
            backdrop,
            values,
            holds_walls: true,
            places: BTreeMap::new(),
            is_walk: false,
            follows_cell: true,
            opening: Vec::new(),
        };
        stage.learn_places(read, opening, moves);
        stage.learn_values(read, opening);
        stage.clear_pieces(opening, is_own);
        Some(stage)
    }

    /// Each position looks like the symbol on which it begins.
    fn learn_places(
        &mut self,
        read: Option<&Backdrop>,
        opening: &Scene,
        moves: impl FnOnce() -> Vec<String>,
    ) {
        let places: Vec<_> = opening.items.iter().filter_map(Item::place).collect();
        let under = |place: &Place| read?.look(place.cell).filter(|look| can_move(look));
        let is_gap = |it: char| !it.is_alphanumeric();
        let has_zero = |name: &String| name.split(is_gap).any(|word| word == "0");
        // Moves that count the pieces of a list call them by those numbers.
        let list = places.iter().find(|place| place.count > 1);
        let numbered = list.filter(|_| moves().iter().any(has_zero));
        let singles = places.iter().filter(|place| !place.is_in_list).count();
        for (number, &place) in places.iter().enumerate() {
            let name = under(place).map_or(place.name.clone().into(), |it| it.name.clone());
            let block = |label: &dyn ToString| Look::new(Role::Block, name, &label.to_string());
            let mut look = match under(place) {
                _ if numbered.is_some_and(|it| it.field == place.field) => block(&place.index),
                Some(look) => look.clone(),
                None if place.is_in_list => block(&place.index),
                None if singles == 1 => Look::new(Role::Start, "mover", "@"),
                None => block(&number),
            };
            if look.role == Role::Other {
                look.role = Role::Block;
            }
            let starts = self.places.entry(place.field).or_default();
            starts.push((place.cell, look));
        }
        self.follows_cell = places.first().is_none_or(|first| first.count == 1);
        self.is_walk = match opening.items[..] {
            [Item::Place(ref place)] => !place.is_in_list && !under(place).is_some_and(is_piece),
            _ => false,
        };
    }

    /// Each value of the state's grid looks like the symbol that it began as.
    fn learn_values(&mut self, read: Option<&Backdrop>, opening: &Scene) {
        let mut origins = HashMap::<&String, Vec<&Look>>::new();
        for item in &opening.items {
            if let Item::Value(cell, text) = item
                && let Some(look) = read.and_then(|read| read.look(*cell))
                && !self.places.values().flatten().any(|it| it.0 == *cell)
            {
                origins.entry(text).or_default().push(look);
            }
        }
        for (text, looks) in origins {
            let walls = looks.iter().filter(|look| look.role == Role::Wall).count();
            self.holds_walls &= walls == 0 || walls == looks.len();
            let floor = looks.iter().find(|look| look.role == Role::Floor);
            let look = *floor.unwrap_or(&looks[0]);
            self.values.entry(text.clone()).or_insert(look.clone());
        }
        // A symbol that a position stands for is only a leftover in the grid.
        for look in self.values.values_mut().filter(|_| opening.board.is_some()) {
            let mut placed = self.places.values().flatten();
            if placed.any(|(_, it)| it.label == look.label && it.name == look.name) {
                look.role = Role::Floor;
            }
        }
    }

    /// Takes from the backdrop what the legend calls a piece. From the grid that was read, it also
    /// takes each symbol that pieces cover wherever it stands.
    fn clear_pieces(&mut self, opening: &Scene, is_own: bool) {
        self.opening = self.pieces(opening);
        let covered: HashSet<_> = self.opening.iter().flat_map(|it| &it.cells).collect();
        let Backdrop { looks, cells } = &mut self.backdrop;
        let mut stays: Vec<_> = looks.iter().map(|it| is_own || !can_move(it)).collect();
        for (cell, &number) in cells.grid().iter() {
            let stays = &mut stays[usize::from(number)];
            *stays = *stays || !covered.contains(&cell);
        }
        for cell in cells.grid().positions() {
            let number = usize::from(cells[cell]);
            if !stays[number] || is_piece(&looks[number]) {
                cells[cell] = 0;
            }
        }
    }

    /// Indices into [`looks`](Self::looks).
    pub fn cells(&self) -> &Lattice<u16> {
        &self.backdrop.cells
    }

    /// Plain floor, and then the others.
    pub fn looks(&self) -> &[Look] {
        &self.backdrop.looks
    }

    /// The role of what stays on `cell`. Outside the board, all is wall.
    pub fn role(&self, cell: Position) -> Role {
        self.backdrop.look(cell).map_or(Role::Wall, |it| it.role)
    }

    /// The pieces at the start.
    pub fn opening(&self) -> &[Piece] {
        &self.opening
    }

    /// False if a scene's cell is merely that of the first of several pieces.
    pub fn follows_cell(&self) -> bool {
        self.follows_cell
    }

    /// What `scene` shows, from the back to the front.
    pub fn pieces(&self, scene: &Scene) -> Vec<Piece> {
        let (mut pieces, mut symbols) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        let mut add = |text: String, cell: &Position| symbols.entry(text).or_default().push(*cell);
        for item in &scene.items {
            match item {
                Item::Piece(piece) => pieces.push(piece.clone()),
                Item::Symbol(cell, symbol) => add(format!("{symbol:?}"), cell),
                Item::Value(cell, text) => add(text.clone(), cell),
                Item::Place(_) if self.is_walk && scene.items.len() == 1 => {}
                Item::Place(place) => pieces.push(Piece::new([place.cell], &self.look_of(place))),
            }
        }
        let mut all = self.symbols(symbols, scene.board.is_some() && self.holds_walls);
        // Whoever moves is never hidden.
        all.sort_by_key(|it| (it.look.role != Role::Floor, it.look.role == Role::Start));
        if scene.items.iter().any(|item| item.place().is_some()) {
            pieces.sort_by_key(|piece| piece.look.role == Role::Start);
        }
        all.extend(pieces);
        all
    }

    /// Whether `word`, the first of a move's name, is the label, the name or a cell of `piece`.
    pub fn is_called(piece: &Piece, word: &str) -> bool {
        let Look { label, name, .. } = &piece.look;
        label == word
            || name.split(' ').any(|part| part.eq_ignore_ascii_case(word))
            || piece.cells.iter().any(|&cell| cell_name(cell) == word)
    }

    fn look_of(&self, place: &Place) -> Look {
        let starts = self.places.get(&place.field).map_or(&[][..], Vec::as_slice);
        let gone = starts.len().saturating_sub(place.count);
        let mut later = starts.iter().skip(place.index).take(gone + 1);
        let unmoved = later.find(|(cell, _)| *cell == place.cell);
        let start = match starts {
            // The rest of a list moves up when one is taken out.
            _ if gone > 0 && unmoved.is_some() => unmoved,
            // A snake that grows keeps its head at the end.
            [_, .., (_, last)] if last.role == Role::Start => {
                starts.get((place.index + starts.len()).saturating_sub(place.count))
            }
            _ => (starts.get(place.index)).or(starts.last().filter(|it| it.1.role != Role::Start)),
        };
        let new = || Look::new(Role::Piece, place.name.clone(), "o");
        start.map_or_else(new, |(_, look)| look.clone())
    }

    /// The pieces for the cells of each value, where they differ from the backdrop.
    fn symbols(&self, symbols: BTreeMap<String, Vec<Position>>, opens_walls: bool) -> Vec<Piece> {
        let is_letter =
            |text: &str| matches!(text.as_bytes(), [b'\'', b'A'..=b'Z' | b'a'..=b'z', b'\'']);
        // Where the legend names no piece, each of many letters is taken for the name of one.
        let letters_are_names = !self.values.values().any(is_piece)
            && symbols.keys().filter(|text| is_letter(text)).count() > 2;
        let mut pieces = Vec::new();
        for (text, mut cells) in symbols {
            let mut look = (self.values.get(&text).cloned()).unwrap_or_else(|| unknown(&text));
            let behind = |cell: &Position| self.backdrop.look(*cell).map(|it| it.role);
            if opens_walls && look.role != Role::Wall {
                let opened = cells.iter().filter(|it| behind(it) == Some(Role::Wall));
                pieces.extend(opened.map(|&cell| Piece::new([cell], &self.looks()[0])));
            }
            match look.role {
                Role::Floor => continue,
                Role::Wall | Role::Goal => cells.retain(|cell| behind(cell) != Some(look.role)),
                _ => cells.sort_unstable(),
            }
            let is_one = match look.role {
                Role::Block => true,
                Role::Other => letters_are_names && is_letter(&text) && is_rectangle(&cells),
                _ => false,
            };
            if is_one {
                look.role = Role::Block;
                let groups = touching(&self.backdrop.cells, cells);
                pieces.extend(groups.into_iter().map(|cells| Piece::new(cells, &look)));
            } else {
                pieces.extend(cells.into_iter().map(|cell| Piece::new([cell], &look)));
            }
        }
        pieces
    }
}

impl Item {
    fn place(&self) -> Option<&Place> {
        match self {
            Self::Place(place) => Some(place),
            _ => None,
        }
    }
}

fn is_piece(look: &Look) -> bool {
    matches!(look.role, Role::Piece | Role::Block)
}

fn can_move(look: &Look) -> bool {
    !matches!(look.role, Role::Floor | Role::Wall | Role::Goal)
}

/// The look of a value that no symbol of the legend stands for.
fn unknown(text: &str) -> Look {
    let inner = (text.strip_prefix("Some(")).and_then(|it| it.strip_suffix(')'));
    let label = without_quotes(inner.unwrap_or(text).to_owned());
    let label = label.replace("\\'", "'").replace("\\\\", "\\");
    match text {
        _ if BLANK.contains(&text) => Look::new(Role::Floor, "floor", "."),
        "'#'" => Look::new(Role::Wall, "wall", "#"),
        "true" => Look::new(Role::Other, "piece", "x"),
        _ => Look::new(Role::Other, "piece", &label),
    }
}

/// For cells in reading order.
fn is_rectangle(cells: &[Position]) -> bool {
    let (first, last) = (cells[0], cells[cells.len() - 1]);
    let columns = first.column..last.column.saturating_add(1);
    cells.iter().all(|cell| columns.contains(&cell.column))
        && cells.len() == columns.len() * ((first.row..last.row).len() + 1)
}

/// `cells` in groups that touch, each in reading order.
fn touching(board: &Lattice<u16>, cells: Vec<Position>) -> Vec<Vec<Position>> {
    let mut left: HashSet<_> = cells.iter().copied().collect();
    let mut groups = Vec::new();
    for first in cells {
        if board.grid().contains(first) && left.remove(&first) {
            let (mut group, mut done) = (vec![first], 0);
            while let Some(&cell) = group.get(done) {
                let beside = board.neighbors(cell).map(|(_, next)| next);
                group.extend(beside.filter(|next| left.remove(next)));
                done += 1;
            }
            group.sort_unstable();
            groups.push(group);
        }
    }
    groups
}
