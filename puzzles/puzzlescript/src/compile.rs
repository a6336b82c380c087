//! Step 4: from a game's rules to a [`Game`], in which they are multiplied out.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use foldhash::fast::RandomState;
use statewalk_kit::Direction;

use crate::cell;
use crate::expand::{by_cell, expand, is_possible};
use crate::game::{
    Block, Cell, Condition, Game, Group, Hidden, Plane, Rule, Writes, movement_plane, origin_plane,
};
use crate::limits::{Halt, Watch};
use crate::moves::Move;
use crate::names::{Name, Names};
use crate::resolve::Source;
use crate::syntax::{self, Commands, Head, Kind, Loop, Prefix, Quantifier, Side, Term};

pub(crate) fn compile(source: &Source, watch: &Watch) -> Result<Game, Halt> {
    let (names, player) = (&*source.names, source.player);
    let (mut early, mut late, mut bytes) = (Vec::new(), Vec::new(), 0);
    for written in &source.rules {
        let phase = if written.head.is_late {
            &mut late
        } else {
            &mut early
        };
        phase.push((&written.head, rules(written, names, watch, &mut bytes)?));
    }
    let must_move = source.switches.require_player_movement;
    Ok(Game {
        names: Arc::clone(&source.names),
        player,
        background: source.background,
        switches: source.switches,
        inputs: Move::INPUTS.map(|input| input_rules(input, player, must_move, names)),
        early: blocks(early, &source.loops),
        late: blocks(late, &source.loops),
        departure: must_move.then(|| Cell {
            present: vec![vec![origin_plane(names)]],
            absent: names.members(player).to_vec(),
            ..Cell::default()
        }),
        conditions: conditions(&source.conditions, names),
        hidden: Hidden::Harmless,
    })
}

/// The cells of the copies of one written rule. Most of them recur, and are compiled once.
struct Cells<'a> {
    head: &'a Head,
    names: &'a Names,
    /// The index in `compiled` of each cell's terms.
    numbers: HashMap<Vec<(Side, Prefix, Name)>, usize, RandomState>,
    /// `None` for a cell that can never match.
    compiled: Vec<Option<Arc<Cell>>>,
    bytes: &'a mut usize,
}

impl Cells<'_> {
    fn number(&mut self, terms: &[Term<Name>]) -> usize {
        let key: Vec<_> = terms
            .iter()
            .map(|it| (it.side, it.prefix, it.name))
            .collect();
        let number = *self.numbers.entry(key).or_insert(self.compiled.len());
        if number == self.compiled.len() {
            let is_possible = is_possible(terms, self.names);
            let cell = is_possible.then(|| self.compile(terms, &Writes::default()));
            self.compiled.push(cell);
        }
        number
    }

    fn compile(&mut self, terms: &[Term<Name>], earlier: &Writes) -> Arc<Cell> {
        let cell = cell::compile(terms, self.head, earlier, self.names);
        *self.bytes += cell.bytes();
        Arc::new(cell)
    }

    /// A copy's cells, and their numbers. `None` if it can never match.
    fn of_copy(&mut self, terms: &[Term<Name>]) -> Option<(Vec<Arc<Cell>>, Vec<usize>)> {
        let (mut terms, mut earlier) = (by_cell(terms).peekable(), Writes::default());
        let (mut cells, mut numbers) = (Vec::<Arc<Cell>>::new(), Vec::new());
        let mut bracket_start = 0;
        for lengths in &self.head.brackets {
            for cell in &cells[bracket_start..] {
                earlier.set.extend(cell.set());
                earlier.clear.extend(cell.cleared());
            }
            earlier.sort();
            bracket_start = cells.len();
            for index in bracket_start..bracket_start + lengths.iter().sum::<usize>() {
                let terms = terms.next_if(|it| it[0].cell == index).unwrap_or_default();
                numbers.push(self.number(terms));
                let cell = self.compiled[numbers[index]].clone()?;
                let is_plain = earlier.set.is_empty() && earlier.clear.is_empty();
                cells.push(if is_plain {
                    cell
                } else {
                    self.compile(terms, &earlier)
                });
            }
        }
        Some((cells, numbers))
    }
}

/// The copies of `written` that can match. Of identical ones the last is kept.
fn rules(
    written: &syntax::Rule<Name>,
    names: &Names,
    watch: &Watch,
    bytes: &mut usize,
) -> Result<Vec<Rule>, Halt> {
    let (head, mut rules) = (&written.head, Vec::new());
    let mut seen = HashSet::with_hasher(RandomState::default());
    let lengths: Arc<[Vec<usize>]> = head.brackets.as_slice().into();
    let mut table = Cells {
        head,
        names,
        numbers: HashMap::default(),
        compiled: Vec::new(),
        bytes,
    };
    let all = expand(written, names).expect("reading has checked the rule");
    for copies in all.iter().rev() {
        for number in (0..copies.count()).rev() {
            if number % 64 == 0 {
                watch.test(*table.bytes)?;
            }
            if let Some((cells, numbers)) = table.of_copy(&copies.nth(number))
                && seen.insert((copies.direction, numbers))
            {
                *table.bytes += 3 * (size_of::<Rule>() + size_of_val(cells.as_slice()));
                rules.push(Rule {
                    direction: copies.direction,
                    commands: head.commands,
                    lengths: Arc::clone(&lengths),
                    cells,
                });
            }
        }
    }
    rules.reverse();
    Ok(rules)
}

/// Gathers the lines of one phase into groups, and those into loops by their first line.
fn blocks(mut lines: Vec<(&Head, Vec<Rule>)>, loops: &[Loop]) -> Vec<Block> {
    let (mut blocks, mut last_loop, mut rigid_groups) = (Vec::<Block>::new(), None, 0);
    for lines in lines.chunk_by_mut(|a, b| a.0.group == b.0.group) {
        let line = lines[0].0.spot.line;
        let is_rigid = lines.iter().any(|(head, _)| head.is_rigid);
        rigid_groups += u8::from(is_rigid);
        let first = lines.iter().find(|(_, rules)| !rules.is_empty());
        let group = Group {
            rigid_number: if is_rigid { rigid_groups } else { 0 },
            is_random: first.is_some_and(|(head, _)| head.is_random),
            rules: lines.iter_mut().flat_map(|it| it.1.drain(..)).collect(),
        };
        let next_loop = loops.get(loops.partition_point(|it| it.end < line));
        let its_loop = next_loop.filter(|it| it.start < line);
        match blocks.last_mut() {
            Some(block) if last_loop == its_loop => block.groups.push(group),
            _ => blocks.push(Block {
                is_loop: its_loop.is_some(),
                groups: vec![group],
            }),
        }
        last_loop = its_loop;
    }
    blocks
}

/// The tests for a cell that holds `name`.
fn holding(name: Name, names: &Names) -> Vec<Vec<Plane>> {
    match names.kind(name) {
        Kind::Aggregate => names.members(name).iter().map(|&it| vec![it]).collect(),
        Kind::Object | Kind::Property => vec![names.members(name).to_vec()],
    }
}

/// Like `[ player ] -> [ input player ]`, once for each layer that has a kind of player.
fn input_rules(input: Move, player: Name, must_move: bool, names: &Names) -> Vec<Rule> {
    let mut members = names.members(player).to_vec();
    members.sort_unstable();
    let rule = |members: &[Name]| {
        let mut set = vec![movement_plane(names, names.layer(members[0]), input)];
        set.extend(must_move.then(|| origin_plane(names)));
        let present = match names.kind(player) {
            Kind::Aggregate => holding(player, names),
            Kind::Object | Kind::Property => vec![members.to_vec()],
        };
        let cell = Cell {
            present,
            writes: vec![Writes {
                set,
                clear: Vec::new(),
            }],
            ..Cell::default()
        };
        Rule {
            direction: Direction::Down,
            commands: Commands::NONE,
            lengths: [vec![1]].into(),
            cells: vec![Arc::new(cell)],
        }
    };
    let layers = members.chunk_by(|&a, &b| names.layer(a) == names.layer(b));
    layers.map(rule).collect()
}

fn conditions(written: &[syntax::Condition<Name>], names: &Names) -> Vec<Condition> {
    if written.is_empty() {
        // Only a command wins, so ask for the impossible: a cell with one of no objects.
        return vec![Condition {
            cell: Cell::holding(Vec::new()),
            must_match: true,
        }];
    }
    written.iter().flat_map(|it| condition(it, names)).collect()
}

fn condition(written: &syntax::Condition<Name>, names: &Names) -> Vec<Condition> {
    let subject = holding(written.subject, names);
    let ground = written.ground.map_or(Vec::new(), |it| holding(it, names));
    let condition = |present, absent| Condition {
        cell: Cell {
            present,
            absent,
            ..Cell::default()
        },
        must_match: written.quantifier == Quantifier::Some,
    };
    if written.quantifier == Quantifier::All {
        // No subject may lack any part of the ground.
        let lacking = |part| condition(subject.clone(), part);
        ground.into_iter().map(lacking).collect()
    } else {
        vec![condition([subject, ground].concat(), Vec::new())]
    }
}
