//! Step 2: from a [`Source`] to a [`Game`], in which the rules are multiplied out.

mod cell;
mod expand;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use foldhash::fast::RandomState;
use itertools::Itertools;
use statewalk_kit::Direction;

pub(crate) use expand::check;
use expand::{Copies, by_cell, expand, is_possible};

use crate::cell::Cell;
use crate::game::{Game, Group, Hidden, Phase, Rule};
use crate::limits::{Halt, Watch};
use crate::moves::Move;
use crate::names::{Kind, Names};
use crate::source::{self, Commands, Source, Term};

pub(crate) fn compile(source: &Source, watch: &Watch) -> Result<Game, Halt> {
    let (names, must_move) = (&*source.names, source.switches.require_player_movement);
    let inputs = Move::INPUTS.into_iter();
    let mut rules = inputs
        .flat_map(|it| input_rules(it, must_move, names))
        .collect_vec();
    let (mut loops, mut rigid_groups, mut bytes) = (Vec::new(), 0, 0);
    for (phase, is_late) in [(Phase::Early, false), (Phase::Late, true)] {
        let lines = source.rules.iter().filter(|it| it.is_late == is_late);
        for lines in lines.collect_vec().chunk_by(|a, b| a.group == b.group) {
            let (line, is_rigid) = (lines[0].spot.line, lines.iter().any(|it| it.is_rigid));
            let next_loop = source.loops.partition_point(|it| it.end < line);
            let its_loop = source.loops.get(next_loop).filter(|it| it.start < line);
            loops.extend(its_loop.map(|lines| (phase, lines.clone())));
            rigid_groups += u8::from(is_rigid);
            let mut group = Group {
                phase,
                line,
                is_in_loop: its_loop.is_some(),
                rigid_number: if is_rigid { rigid_groups } else { 0 },
                is_random: false,
            };
            let start = rules.len();
            for written in lines {
                // The first rule that can match says whether the group is random.
                if rules.len() == start {
                    group.is_random = written.is_random;
                }
                rules.extend(copies(written, group, names, watch, &mut bytes)?);
            }
        }
    }
    loops.dedup();
    let players = names[names.player].members.clone();
    Ok(Game {
        names: Arc::clone(&source.names),
        switches: source.switches,
        rules,
        loops,
        departure: must_move.then(|| Cell::test(vec![vec![names.origins()]], players)),
        conditions: source.conditions.clone(),
        view: (0..=names.origins()).map(Some).collect(),
        hidden: Hidden::Harmless,
    })
}

/// The copies of `written` that can match. Of identical ones the last is kept. What they take in
/// memory is added to `bytes`.
fn copies(
    written: &source::Rule,
    group: Group,
    names: &Names,
    watch: &Watch,
    bytes: &mut usize,
) -> Result<Vec<Rule>, Halt> {
    let lengths: Arc<[Vec<usize>]> = written.brackets.as_slice().into();
    let (mut rules, mut seen) = (Vec::new(), HashSet::with_hasher(RandomState::default()));
    // Most cells recur, and are compiled once. `None` is for one that can never match.
    let mut shared = HashMap::with_hasher(RandomState::default());
    let all = expand(written, names).expect("reading has checked the rule");
    for (direction, terms) in all.iter().flat_map(Copies::iter).rev() {
        watch.test(*bytes)?;
        let mut compile = |terms: &[Term], earlier: &[_]| {
            let cell = cell::compile(terms, written, earlier, names);
            *bytes += cell.bytes();
            Arc::new(cell)
        };
        let mut cell_terms = vec![&terms[..0]; lengths.iter().flatten().sum()];
        by_cell(&terms).for_each(|it| cell_terms[it[0].cell] = it);
        let cells = cell_terms.iter().map(|terms| {
            let key = terms.iter().map(|it| (it.side, it.prefix, it.name));
            let cell = || is_possible(terms, names).then(|| compile(terms, &[]));
            shared.entry(key.collect_vec()).or_insert_with(cell).clone()
        });
        let Some(mut cells) = cells.collect::<Option<Vec<_>>>() else {
            continue;
        };
        if !seen.insert((direction, cells.iter().map(Arc::as_ptr).collect_vec())) {
            continue;
        }
        // Brackets can overlap, so what the earlier ones write may undo what a cell has tested.
        let (mut earlier, mut end) = (Vec::new(), 0);
        for pair in lengths.windows(2) {
            let [before, own] = [0, 1].map(|it| pair[it].iter().sum::<usize>());
            earlier.extend(cells[end..end + before].iter().flat_map(|it| it.written()));
            earlier = earlier.into_iter().sorted_unstable().dedup().collect();
            end += before;
            for index in (end..end + own).filter(|_| !earlier.is_empty()) {
                cells[index] = compile(cell_terms[index], &earlier);
            }
        }
        *bytes += 3 * (size_of::<Rule>() + size_of_val(cells.as_slice()));
        rules.push(Rule {
            group,
            direction,
            commands: written.commands,
            lengths: Arc::clone(&lengths),
            cells,
        });
    }
    rules.reverse();
    Ok(rules)
}

/// Like `[ player ] -> [ input player ]`, once for each layer that has a kind of player.
fn input_rules(input: Move, must_move: bool, names: &Names) -> Vec<Rule> {
    let group = Group {
        phase: Phase::Input(input),
        line: 0,
        is_in_loop: false,
        rigid_number: 0,
        is_random: false,
    };
    let rule = |members: &[usize]| {
        let mut cell = match names[names.player].kind {
            Kind::Aggregate => Cell::test(names.holding(names.player), Vec::new()),
            Kind::Object | Kind::Property => Cell::test(vec![members.to_vec()], Vec::new()),
        };
        cell.writes = vec![vec![(names.movement(names[members[0]].layer, input), true)]];
        cell.writes[0].extend(must_move.then(|| (names.origins(), true)));
        Rule {
            group,
            direction: Direction::Down,
            commands: Commands::empty(),
            lengths: [vec![1]].into(),
            cells: vec![Arc::new(cell)],
        }
    };
    let members = names[names.player].members.iter().copied().sorted();
    let layers = members
        .as_slice()
        .chunk_by(|&a, &b| names[a].layer == names[b].layer);
    layers.map(rule).collect()
}
