//! Where each thing of a board goes and how it looks, whatever the medium.
//!
//! Text, SVG and the page all draw from a [`Layout`], its [`Frame`]s and its [`Visit`]s. A *cell*
//! is the puzzle's. A *square* is the picture's: floors lie side by side, and on a large map one
//! square stands for many cells.

mod plan;
mod point;
mod signs;
mod trail;

use statewalk_kit::host::Stage;
use statewalk_kit::prelude::Heading;
use statewalk_kit::{Direction, Grid, Position, Role, Scene};

pub(crate) use plan::Plan;
pub(crate) use point::Point;
use signs::Tones;
pub(crate) use signs::{Kind, Sign, TONES};
pub(crate) use trail::{Link, Visit};

use crate::abridge::brief;

/// From one row of hexagons to the next.
const HEXAGON_PITCH: f64 = 0.866;

/// A part of a stage, at a size that a picture can hold.
pub(crate) struct Layout<'a> {
    pub(crate) stage: &'a Stage,
    pub(crate) plan: Plan<'a>,
    /// The cells along one side of a square.
    pub(crate) scale: u32,
    /// The top left, in the plan.
    origin: Position,
    /// Indices into `kinds`. There is nothing between floors.
    pub(crate) squares: Grid<Option<u16>>,
    pub(crate) kinds: Vec<Kind>,
    /// Of hexagons: 1 if the odd rows lie to the right, and 0 if the even ones do.
    pub(crate) indented: Option<u32>,
    tones: Tones,
}

/// One position of a case.
pub(crate) struct Frame {
    /// Such as `3. left`.
    pub(crate) heading: String,
    pub(crate) caption: String,
    /// From the back to the front.
    pub(crate) pieces: Vec<Piece>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Piece {
    /// In reading order. There is at least one.
    pub(crate) squares: Vec<Position>,
    pub(crate) sign: Sign,
}

impl<'a> Layout<'a> {
    /// All of `plan`, in at most `area` squares and `side` along either side.
    pub(crate) fn whole(plan: Plan<'a>, area: u32, side: u32) -> Self {
        Self::part(plan, (Position::default(), plan.size()), area, side)
    }

    /// As `whole`, for the rows and columns that begin at `origin` in the plan.
    pub(crate) fn part(
        plan: Plan<'a>,
        (origin, (rows, columns)): (Position, (u32, u32)),
        area: u32,
        side: u32,
    ) -> Self {
        let (stage, mut scale) = (plan.stage, rows.max(columns).div_ceil(side));
        while u64::from(rows.div_ceil(scale)) * u64::from(columns.div_ceil(scale)) > area.into() {
            scale += 1;
        }
        let mut looks = Vec::new();
        let commonest = |square: Position| {
            let span = |at: u32, length: u32| at * scale..((at + 1) * scale).min(length);
            looks.clear();
            for row in span(square.row, rows) {
                let place = |column| Position::new(origin.row + row, origin.column + column);
                let cells = span(square.column, columns).filter_map(|it| plan.cell(place(it)));
                looks.extend(cells.map(|cell| stage.cells()[cell]));
            }
            looks.sort_unstable();
            // A start or a goal is never outvoted.
            let winner = looks.chunk_by(u16::eq).max_by_key(|votes| {
                let role = stage.looks()[usize::from(votes[0])].role;
                (role == Role::Start, role == Role::Goal, votes.len())
            });
            winner.map(|votes| votes[0])
        };
        let squares = Grid::from_fn(rows.div_ceil(scale), columns.div_ceil(scale), commonest);
        let squares =
            squares.expect("a picture has at least one square, and far fewer than a grid");
        let indented = plan.indented().filter(|_| scale == 1);
        Self {
            stage,
            plan,
            scale,
            origin,
            kinds: signs::kinds(stage.looks(), &squares),
            squares,
            indented: indented.map(|parity| (parity + origin.row) % 2),
            tones: Tones::of(stage.opening()),
        }
    }

    /// The square that shows `cell`, if any does.
    #[inline]
    pub(crate) fn square(&self, cell: Position) -> Option<Position> {
        self.reduced(self.plan.place(cell)?)
    }

    fn reduced(&self, place: Position) -> Option<Position> {
        let row = place.row.checked_sub(self.origin.row)?;
        let column = place.column.checked_sub(self.origin.column)?;
        let square = Position::new(row / self.scale, column / self.scale);
        self.squares.contains(square).then_some(square)
    }

    /// The number of that square, in reading order.
    #[inline]
    pub(crate) fn index(&self, cell: Position) -> Option<usize> {
        Some(self.squares.index_of(self.square(cell)?))
    }

    pub(crate) fn kind(&self, square: Position) -> Option<&Kind> {
        Some(&self.kinds[usize::from((*self.squares.get(square)?)?)])
    }

    /// Each square that shows a cell, in reading order.
    pub(crate) fn shown(&self) -> impl Iterator<Item = (Position, &Kind)> {
        let squares = self.squares.positions();
        squares.filter_map(|square| Some((square, self.kind(square)?)))
    }

    pub(crate) fn is_open(&self, square: Position) -> bool {
        (self.kind(square)).is_some_and(|kind| kind.sign.role != Role::Wall)
    }

    /// Which squares show any of `cells`.
    pub(crate) fn cover(&self, cells: &[Position]) -> Grid<bool> {
        let mut covered = self.squares.map(|_| false);
        for square in cells.iter().filter_map(|&cell| self.square(cell)) {
            covered[square] = true;
        }
        covered
    }

    pub(crate) fn is_indented(&self, row: u32) -> bool {
        self.indented == Some(row % 2)
    }

    pub(crate) fn middle(&self, square: Position) -> Point {
        let (x, y) = (f64::from(square.column), f64::from(square.row));
        match self.indented {
            None => Point(x + 0.5, y + 0.5),
            Some(_) if self.is_indented(square.row) => Point(x + 1.0, y * HEXAGON_PITCH + 0.577),
            Some(_) => Point(x + 0.5, y * HEXAGON_PITCH + 0.577),
        }
    }

    /// The middles of the squares of `piece`, from that of its first.
    pub(crate) fn offsets(&self, piece: &Piece) -> Vec<Point> {
        let offset = |&square| self.middle(square) - self.middle(piece.squares[0]);
        piece.squares.iter().map(offset).collect()
    }

    /// The width and the height.
    pub(crate) fn extent(&self) -> Point {
        let (x, y) = (self.squares.columns().into(), self.squares.rows().into());
        (self.indented).map_or(Point(x, y), |_| Point(x + 0.5, y * HEXAGON_PITCH + 0.289))
    }

    /// The squares that share a side with `square`, on the picture or off it, and the way to each.
    pub(crate) fn around(&self, square: Position) -> impl Iterator<Item = (Point, Position)> {
        let is_side =
            |way: &Heading| way.offset().0 == 0 || way.is_diagonal() == self.indented.is_some();
        Heading::EIGHT.into_iter().filter(is_side).map(move |way| {
            let (down, right) = way.offset();
            let keeps_column = way.is_diagonal() && (right < 0) == self.is_indented(square.row);
            let step = (down, if keeps_column { 0 } else { right });
            (self.towards(way), square + step)
        })
    }

    /// A step's change of [`middle`](Self::middle).
    fn towards(&self, way: Heading) -> Point {
        let (y, x) = way.offset();
        match (f64::from(x), f64::from(y)) {
            (x, y) if way.is_diagonal() && self.indented.is_some() => {
                Point(x / 2.0, y * HEXAGON_PITCH)
            }
            (x, y) => Point(x, y),
        }
    }

    /// Whether walls may stand between squares. A reduced map has no room for them.
    pub(crate) fn is_walled(&self) -> bool {
        self.scale == 1 && self.plan.is_walled()
    }

    /// Whether a thin wall stands on that side of `square`, which may lie just off the picture.
    pub(crate) fn has_wall(&self, square: Position, side: Direction) -> bool {
        let has = |square: Position, side| {
            let place = self.origin + (square - Position::default());
            self.squares.contains(square) && self.plan.has_wall(place, side)
        };
        has(square, side) || has(square + side, side.opposite())
    }

    /// The name of each floor, and the square at which it begins.
    pub(crate) fn titles(&self) -> impl Iterator<Item = (Position, String)> {
        let corners = (1..).zip(self.plan.corners()).filter(|_| self.scale == 1);
        corners.filter_map(|(floor, place)| Some((self.reduced(place)?, format!("floor {floor}"))))
    }

    /// Whether every square has a sprite.
    pub(crate) fn has_sprites(&self) -> bool {
        let has_sprite = |kind: &Kind| !kind.is_present || kind.sign.sprite.is_some();
        self.scale == 1 && self.kinds.iter().all(has_sprite)
    }

    /// The pieces of `scene` that are in view.
    pub(crate) fn pieces(&self, scene: &Scene) -> Vec<Piece> {
        let pieces = self.stage.pieces(scene).into_iter();
        pieces.filter_map(|piece| self.place(&piece)).collect()
    }

    pub(crate) fn place(&self, piece: &statewalk_kit::host::Piece) -> Option<Piece> {
        let cells = piece.cells.iter();
        let mut squares: Vec<_> = cells.filter_map(|&cell| self.square(cell)).collect();
        squares.sort_unstable();
        squares.dedup();
        let sign = Sign::new(&piece.look, self.tones.of_piece(&piece.look));
        (!squares.is_empty()).then_some(Piece { squares, sign })
    }

    /// `scene`, with a piece on its cell if it has no other.
    pub(crate) fn frame(&self, heading: &str, scene: &Scene) -> Frame {
        let mut pieces = self.pieces(scene);
        let here = scene.cell.and_then(|cell| self.square(cell));
        if let Some(square) = here.filter(|_| pieces.is_empty()) {
            let (squares, sign) = (vec![square], Sign::here());
            pieces.push(Piece { squares, sign });
        }
        Frame {
            heading: heading.to_owned(),
            caption: brief(&scene.caption),
            pieces,
        }
    }

    /// For a legend: the kinds that are in view, by name, floors aside.
    pub(crate) fn named_kinds(&self) -> Vec<Vec<&Kind>> {
        let is_named = |kind: &&Kind| kind.is_present && kind.sign.role != Role::Floor;
        let mut groups = by_name(self.kinds.iter().filter(is_named), |kind| &kind.sign);
        groups.sort_by_key(|group| {
            let role = group[0].sign.role;
            (role != Role::Start, role != Role::Goal, role == Role::Wall)
        });
        groups
    }

    /// What a reader must know of the board that its squares do not show.
    pub(crate) fn notes(&self) -> Vec<String> {
        let scale = (self.scale > 1).then(|| format!("one square is {0}×{0} cells", self.scale));
        let mut notes = Vec::from_iter(scale);
        if self.plan.is_walled() && !self.is_walled() {
            notes.push("thin walls are left out".to_owned());
        }
        if self.stage.cells().shape().wraps() {
            notes.push("the edges wrap".to_owned());
        }
        notes
    }
}

/// For a legend: the signs of `pieces` by name, walls and floors aside.
pub(crate) fn named_pieces<'a>(pieces: impl Iterator<Item = &'a Piece>) -> Vec<Vec<&'a Sign>> {
    let signs = pieces.map(|piece| &piece.sign);
    let is_named = |sign: &&Sign| !matches!(sign.role, Role::Wall | Role::Floor);
    by_name(signs.filter(is_named), |sign| sign)
}

/// Each name's items, one for each label, in the order of the labels.
fn by_name<'a, T>(items: impl Iterator<Item = &'a T>, sign: fn(&T) -> &Sign) -> Vec<Vec<&'a T>> {
    let mut groups = indexmap::IndexMap::<_, std::collections::BTreeMap<_, _>>::new();
    for item in items {
        let Sign { name, label, .. } = sign(item);
        let group = groups.entry(name).or_default();
        group.entry((label.len(), label)).or_insert(item);
    }
    let groups = groups.into_values().map(|it| it.into_values().collect());
    groups.collect()
}
