//! A backdrop at a size that a picture can hold.

use std::collections::BTreeMap;

use statewalk_erased::{Look, Stage};
use statewalk_kit::{Grid, Position, Role, Sprite};

use crate::abridge::brief;

/// How many colours there are for symbols that have no role of their own.
pub(crate) const TONES: usize = 4;

/// The most cells of a rare kind.
const FEW_CELLS: usize = 32;

/// A part of a stage, in square blocks of cells.
pub(crate) struct Viewport {
    /// The cells along one side of a block.
    pub(crate) scale: u32,
    /// The top left cell.
    pub(crate) origin: Position,
    /// Indices into `kinds`.
    pub(crate) blocks: Grid<u16>,
    pub(crate) kinds: Vec<Kind>,
    /// For each block, if the stage has them and is not reduced.
    pub(crate) sprites: Option<Grid<Sprite>>,
}

/// A look, and how this viewport shows it.
pub(crate) struct Kind {
    pub(crate) role: Role,
    pub(crate) name: String,
    pub(crate) label: String,
    /// Which of the colours for [`Role::Other`] it has.
    pub(crate) tone: usize,
    /// Whether it is common or clumped enough to be drawn as ground, and not as a landmark.
    pub(crate) is_ground: bool,
    /// Whether it is rare enough to be marked even where squares are tiny.
    pub(crate) is_rare: bool,
    pub(crate) is_present: bool,
}

impl Viewport {
    /// All of `stage`, in at most `area` blocks and `side` along either side.
    pub(crate) fn whole(stage: &Stage, area: u32, side: u32) -> Self {
        let extent = (stage.cells.rows(), stage.cells.columns());
        Self::part(stage, Position::default(), extent, area, side)
    }

    /// As `whole`, for a rectangle that lies within the stage.
    pub(crate) fn part(
        stage: &Stage,
        origin: Position,
        (rows, columns): (u32, u32),
        area: u32,
        side: u32,
    ) -> Self {
        let mut scale = rows.max(columns).div_ceil(side);
        while rows.div_ceil(scale) * columns.div_ceil(scale) > area {
            scale += 1;
        }
        let mut counts = vec![0_u32; stage.looks.len()];
        let block = |block: Position| {
            let span = |at: u32, length: u32| at * scale..((at + 1) * scale).min(length);
            counts.fill(0);
            for row in span(block.row, rows) {
                for column in span(block.column, columns) {
                    let cell = Position::new(origin.row + row, origin.column + column);
                    counts[usize::from(stage.cells[cell])] += 1;
                }
            }
            // A start or a goal is never outvoted.
            let looks = (0..=u16::MAX).zip(&stage.looks).zip(&counts);
            let present = looks.filter(|(_, count)| **count > 0);
            let winner = present.max_by_key(|((_, look), count)| {
                (look.role == Role::Start, look.role == Role::Goal, **count)
            });
            winner.map_or(0, |((index, _), _)| index)
        };
        let blocks = Grid::from_fn(rows.div_ceil(scale), columns.div_ceil(scale), block);
        let blocks = blocks.expect("there are no more blocks than cells, and at least one");
        let sprites = stage
            .sprites
            .as_ref()
            .filter(|_| scale == 1)
            .and_then(|all| {
                let cell =
                    |at: Position| Position::new(origin.row + at.row, origin.column + at.column);
                Grid::from_fn(rows, columns, |at| all[cell(at)].clone())
            });
        Self {
            sprites,
            scale,
            origin,
            kinds: kinds(&stage.looks, &blocks),
            blocks,
        }
    }

    /// The block that holds `cell`, if the viewport does.
    #[inline]
    pub(crate) fn block(&self, cell: Position) -> Option<Position> {
        let row = cell.row.checked_sub(self.origin.row)? / self.scale;
        let block = Position::new(
            row,
            cell.column.checked_sub(self.origin.column)? / self.scale,
        );
        self.blocks.contains(block).then_some(block)
    }

    /// The number of that block, in reading order.
    #[inline]
    pub(crate) fn index(&self, cell: Position) -> Option<usize> {
        self.block(cell).map(|block| self.blocks.index_of(block))
    }

    pub(crate) fn kind(&self, block: Position) -> &Kind {
        &self.kinds[usize::from(self.blocks[block])]
    }

    /// Which blocks hold any of `cells`.
    pub(crate) fn cover(&self, cells: &[Position]) -> Grid<bool> {
        let mut covered = self.blocks.map(|_| false);
        for block in cells.iter().filter_map(|&cell| self.block(cell)) {
            covered[block] = true;
        }
        covered
    }

    /// For a legend: the first kind of each name that is on the viewport, floors aside.
    pub(crate) fn named_kinds(&self) -> Vec<&Kind> {
        let mut named: Vec<&Kind> = Vec::new();
        for kind in self
            .kinds
            .iter()
            .filter(|kind| kind.is_present && kind.role != Role::Floor)
        {
            if named.iter().all(|earlier| earlier.name != kind.name) {
                named.push(kind);
            }
        }
        named.sort_by_key(|kind| {
            (
                kind.role != Role::Start,
                kind.role != Role::Goal,
                kind.role == Role::Wall,
            )
        });
        named
    }

    /// Says that blocks stand for several cells, if they do.
    pub(crate) fn scale_note(&self) -> Option<String> {
        (self.scale > 1).then(|| format!("one square is {0}×{0} cells", self.scale))
    }
}

/// How the cells of one look, or of all the looks of one name, lie on a viewport.
#[derive(Clone, Copy, Default)]
struct Census {
    cells: usize,
    /// The cells of the commonest look.
    commonest: usize,
    /// Pairs of them that share a side and a look.
    touching: usize,
}

fn kinds(looks: &[Look], blocks: &Grid<u16>) -> Vec<Kind> {
    let mut by_look = vec![Census::default(); looks.len()];
    for (block, &look) in blocks.iter() {
        let census = &mut by_look[usize::from(look)];
        let later = [(1, 0), (0, 1)]
            .map(|(down, across)| Position::new(block.row + down, block.column + across));
        let is_alike = |&next: &Position| blocks.contains(next) && blocks[next] == look;
        census.cells += 1;
        census.touching += later.into_iter().filter(is_alike).count();
    }
    let mut by_name = BTreeMap::<_, Census>::new();
    for (look, census) in looks.iter().zip(&by_look) {
        if look.role == Role::Other {
            let total = by_name.entry(look.name).or_default();
            total.cells += census.cells;
            total.commonest = total.commonest.max(census.cells);
            total.touching += census.touching;
        }
    }
    let kind = |(look, census): (&Look, &Census)| {
        let total = by_name.get(look.name).filter(|_| look.role == Role::Other);
        let is_ground = total.is_some_and(|total| {
            total.commonest > 4 && (total.cells * 4 > blocks.len() || total.touching >= total.cells)
        });
        // Landmarks begin with the warm tones, and ground with the cool ones.
        let first_tone = if is_ground { TONES / 2 } else { 0 };
        Kind {
            role: look.role,
            name: brief(look.name),
            label: brief(&look.label),
            tone: (first_tone + by_name.range(..look.name).count()) % TONES,
            is_ground,
            is_rare: !is_ground && total.is_some_and(|total| total.cells <= FEW_CELLS),
            is_present: census.cells > 0,
        }
    };
    looks.iter().zip(&by_look).map(kind).collect()
}

/// Which of the colours for [`Role::Other`] a piece has. Wide pieces differ by their labels.
pub(crate) fn piece_tone(body: &[(Position, Look)]) -> usize {
    match body {
        [(_, look), _, ..] => look.label.bytes().map(usize::from).sum::<usize>() % TONES,
        _ => 0,
    }
}

/// The word by which styles and scripts know a role.
pub(crate) fn role_name(role: Role) -> &'static str {
    match role {
        Role::Wall => "wall",
        Role::Floor => "floor",
        Role::Start => "start",
        Role::Goal => "goal",
        _ => "other",
    }
}
