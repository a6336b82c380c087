//! Step 6: from a [`Game`] and a level to a [`Program`].

mod effects;
mod pattern;

use std::ops::Range;

use statewalk_kit::Direction;

use effects::Effects;
pub(crate) use pattern::Fitter;

use crate::game::{self, Cell, Game, movement_plane, origin_plane};
use crate::layout::Layout;
use crate::limits::{Halt, Watch};
use crate::moves::Move;
use crate::planes::{Planes, WORD};
use crate::program::{Block, Group, Lane, Layer, Pattern, Program, Rule, Slots};
use crate::reach::Reach;
use crate::syntax::Commands;

pub(crate) fn fit(
    game: &Game,
    start: &Layout,
    reach: &Reach,
    watch: &Watch,
) -> Result<Program, Halt> {
    let slots = slots(game, start, reach);
    let fitter = Fitter::new(game, start, reach, &slots);
    let mut builder = Builder {
        fitter: &fitter,
        watch,
        bytes: 0,
        rules: Vec::new(),
        groups: Vec::new(),
        sleepers: vec![Vec::new(); slots.everywhere() + 1],
    };
    let mut inputs: [Range<usize>; 5] = Default::default();
    for (range, rules) in inputs.iter_mut().zip(&game.inputs) {
        *range = builder.add_group(rules, 0, false)?;
    }
    let early = builder.add_blocks(&game.early)?;
    let late = builder.add_blocks(&game.late)?;
    let Builder {
        rules,
        groups,
        sleepers,
        ..
    } = builder;

    let is_rigid = rules.iter().any(|rule| rule.rigid_number > 0);
    let origins = slots.of[origin_plane(&game.names)];
    let condition = |it: &game::Condition| (fitter.lone_cell(&it.cell), it.must_match);
    let layers = 0..game.names.layers.len();
    Ok(Program {
        has_start_turn: game.switches.run_rules_on_level_start,
        hidden: game.hidden,
        rules,
        inputs,
        groups,
        early,
        late,
        sleepers,
        mark_count: usize::from(is_rigid) * layers.len() * start.shape.cells(),
        layers: layers
            .filter_map(|it| layer(game, it, reach, &slots))
            .collect(),
        departure: origins.zip(game.departure.as_ref().map(|it| fitter.lone_cell(it))),
        conditions: game.conditions.iter().map(condition).collect(),
        slots,
    })
}

fn slots(game: &Game, start: &Layout, reach: &Reach) -> Slots {
    let (shape, objects) = (start.shape, 0..game.names.object_count());
    let mut planes: Vec<_> = objects.clone().filter(|&it| reach.varies(it)).collect();
    let changing = 0..planes.len();
    let origins = origin_plane(&game.names);
    planes.extend((objects.end..origins).filter(|&it| reach.is_ever_on(it)));
    let movements = changing.end..planes.len();
    planes.extend(reach.is_ever_on(origins).then_some(origins));
    let fleeting = changing.end..planes.len();
    planes.extend(objects.filter(|&it| reach.is_ever_on(it) && !reach.varies(it)));

    let mut of = vec![None; game.plane_count()];
    for (slot, &plane) in planes.iter().enumerate() {
        of[plane] = Some(slot);
    }
    let mut slots = Slots {
        shape,
        planes,
        of,
        changing,
        fleeting,
        movements,
        start: Planes::default(),
    };
    slots.start = slots.board(start);
    slots
}

fn layer(game: &Game, number: usize, reach: &Reach, slots: &Slots) -> Option<Layer> {
    let lane = |direction| {
        Some(Lane {
            slot: slots.of[movement_plane(&game.names, number, Move::towards(direction))]?,
            step: slots.shape.offset(direction, 1),
            open: reach.open(game, number, direction),
        })
    };
    let lanes: Vec<Lane> = Direction::FOUR.into_iter().filter_map(lane).collect();
    let objects = game.names.layers[number]
        .clone()
        .filter_map(|it| slots.of[it]);
    let objects = objects.filter(|slot| slots.changing.contains(slot));
    (!lanes.is_empty()).then(|| Layer {
        number,
        objects: objects.map(|slot| slots.shape.address(slot)).collect(),
        lanes,
    })
}

/// The rules of a program, as they are gathered.
struct Builder<'a> {
    fitter: &'a Fitter<'a>,
    watch: &'a Watch,
    /// About what the rules take in memory.
    bytes: usize,
    rules: Vec<Rule>,
    groups: Vec<Group>,
    sleepers: Vec<Vec<(usize, u64)>>,
}

impl Builder<'_> {
    fn add_blocks(&mut self, blocks: &[game::Block]) -> Result<Vec<Block>, Halt> {
        let add = |block: &game::Block| {
            let start = self.rules.len();
            for group in &block.groups {
                self.add_group(&group.rules, group.rigid_number, group.is_random)?;
            }
            Ok(Block {
                is_loop: block.is_loop,
                rules: start..self.rules.len(),
            })
        };
        blocks.iter().map(add).collect()
    }

    fn add_group(
        &mut self,
        rules: &[game::Rule],
        rigid_number: u8,
        is_random: bool,
    ) -> Result<Range<usize>, Halt> {
        let (start, mut effects) = (self.rules.len(), Effects::default());
        for (index, rule) in rules.iter().enumerate() {
            if index % 64 == 0 {
                self.watch.test(self.bytes)?;
            }
            if let Some(own) = self.add_rule(rule, rigid_number, is_random) {
                effects.extend(own);
            }
        }
        let mut patterns = self.rules[start..]
            .iter()
            .flat_map(|it| it.brackets.iter().flatten());
        let has_draws = patterns.any(|it| !it.draws.is_empty());
        self.groups.push(Group {
            rules: start..self.rules.len(),
            is_random,
            has_draws,
            is_idempotent: !has_draws && effects.is_idempotent(),
        });
        Ok(start..self.rules.len())
    }

    /// Leaves out a rule that can do nothing here, unless it can be drawn in place of another.
    fn add_rule(
        &mut self,
        written: &game::Rule,
        rigid_number: u8,
        is_random: bool,
    ) -> Option<Effects> {
        let (rule, sites) = self.fitter.reach.pruned(written)?;
        let is_idle = |it: &Cell| !it.has_writes() && it.marks.is_empty();
        if !is_random && rule.commands == Commands::NONE && rule.cells().all(is_idle) {
            return None;
        }
        self.bytes += 2 * rule.cells().map(Cell::bytes).sum::<usize>();
        self.bytes += sites.len() * size_of_val(sites[0].as_slice());
        let mut patterns = (rule.segments().zip(&sites))
            .map(|(cells, sites)| self.fitter.pattern(cells, sites, rule.direction));
        let bracket = |lengths: &Vec<usize>| patterns.by_ref().take(lengths.len()).collect();
        let mut brackets: Vec<Vec<Pattern>> = rule.lengths.iter().map(bracket).collect();
        let is_bulk = !is_random && effects::can_apply_in_bulk(&rule);
        if is_bulk {
            brackets.sort_by_key(|bracket| !bracket[0].writes.is_empty());
        }

        let (trigger, needs) = self.fitter.needs(&rule);
        let (word, bit) = (self.rules.len() / WORD, 1 << (self.rules.len() % WORD));
        for slot in trigger {
            match self.sleepers[slot].last_mut() {
                Some((index, bits)) if *index == word => *bits |= bit,
                _ => self.sleepers[slot].push((word, bit)),
            }
        }
        let effects = Effects::of(rule.cells());
        let steps = |it: &Pattern| {
            let drawn: usize = it.draws.iter().map(|it| it[0].len()).sum();
            1 + it.tests.len() + it.writes.len() + drawn + it.marks.len()
        };
        let steps_per_match: usize = brackets.iter().flatten().map(steps).sum();
        let steps = steps_per_match * brackets[0][0].sites.len();
        self.rules.push(Rule {
            group: self.groups.len(),
            rigid_number,
            direction: rule.direction,
            commands: rule.commands,
            needs,
            brackets,
            is_bulk,
            is_idempotent: effects.is_idempotent(),
            steps_per_match,
            steps,
        });
        Some(effects)
    }
}
