//! Step 6: from a [`Game`] and a level to a [`Program`].

mod effects;
mod guard;
mod pattern;
mod stretch;

use std::collections::BTreeSet;
use std::ops::Range;

use statewalk_kit::Direction;

use effects::Changes;
use guard::{MIN_GUARDED, Placed};
pub(crate) use pattern::Fitter;

use crate::game::{self, Cell, Game, movement_plane, origin_plane};
use crate::layout::Layout;
use crate::limits::{Halt, Watch};
use crate::moves::Move;
use crate::planes::{Planes, WORD};
use crate::program::{
    Block, Group, Lane, Layer, Method, Pattern, Program, Rule, Slots, Stretch, slot_mask,
};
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
    let early = builder.add_blocks(game.early.iter().map(|it| (it.is_loop, &it.groups[..])))?;
    let late = builder.add_stretches(game)?;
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
        objects: objects
            .map(|slot| (slots.shape.address(slot), slot_mask([slot])))
            .collect(),
        lane_mask: slot_mask(lanes.iter().map(|lane| lane.slot)),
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
    fn add_stretches(&mut self, game: &Game) -> Result<Vec<Stretch>, Halt> {
        let stretches: Vec<Vec<(bool, &[game::Group])>> = match &game.late[..] {
            [] => Vec::new(),
            [block] if !block.is_loop => {
                let ranges = stretch::stretches(game, &block.groups).into_iter();
                ranges.map(|it| vec![(false, &block.groups[it])]).collect()
            }
            // Loops share their count of jumps.
            blocks => vec![
                blocks
                    .iter()
                    .map(|it| (it.is_loop, &it.groups[..]))
                    .collect(),
            ],
        };
        let add = |blocks: Vec<(bool, &[game::Group])>| {
            let rules = blocks.iter().flat_map(|it| it.1).flat_map(|it| &it.rules);
            let (cells, fitter) = (rules.flat_map(game::Rule::cells), self.fitter);
            let (mut tested, mut writes) = (0, BTreeSet::new());
            for cell in cells {
                tested |= slot_mask(fitter.changing(cell.tested()));
                writes.extend(fitter.changing(cell.set().chain(cell.cleared())));
            }
            Ok(Stretch {
                blocks: self.add_blocks(blocks)?,
                touches: tested | slot_mask(writes.iter().copied()),
                writes: Vec::from_iter(writes),
            })
        };
        stretches.into_iter().map(add).collect()
    }

    /// Each of `blocks` is whether it is a loop, and its groups.
    fn add_blocks<'g>(
        &mut self,
        blocks: impl IntoIterator<Item = (bool, &'g [game::Group])>,
    ) -> Result<Vec<Block>, Halt> {
        let add = |(is_loop, groups): (bool, &[game::Group])| {
            let start = self.rules.len();
            for group in groups {
                self.add_group(&group.rules, group.rigid_number, group.is_random)?;
            }
            let rules = start..self.rules.len();
            Ok(Block { is_loop, rules })
        };
        blocks.into_iter().map(add).collect()
    }

    fn add_group(
        &mut self,
        rules: &[game::Rule],
        rigid_number: u8,
        is_random: bool,
    ) -> Result<Range<usize>, Halt> {
        let (start, mut placed) = (self.rules.len(), Vec::new());
        for (index, rule) in rules.iter().enumerate() {
            if index % 64 == 0 {
                self.watch.test(self.bytes)?;
            }
            // A rule that can do nothing here may still be drawn in place of another.
            let is_idle = |it: &Cell| !it.has_writes() && it.marks.is_empty();
            if let Some((rule, sites)) = self.fitter.reach.pruned(rule)
                && (is_random || rule.commands != Commands::NONE || !rule.cells().all(is_idle))
            {
                self.bytes += 4 * rule.cells().map(Cell::bytes).sum::<usize>();
                self.bytes += 3 * sites.len() * size_of_val(sites[0].as_slice());
                placed.push((rule, sites));
            }
        }
        let mut cells = placed.iter().flat_map(|(rule, _)| rule.cells());
        let has_chance = is_random || cells.any(|cell| cell.writes.len() > 1);
        self.groups.push(Group {
            rules: start..start,
            rigid_number,
            is_random,
            has_chance,
        });
        for copies in placed.chunk_by(|a, b| !has_chance && guard::are_alike(a, b)) {
            self.add_copies(copies)?;
        }
        let changes: Vec<Changes> = placed.iter().map(|(rule, _)| Changes::of(rule)).collect();
        let real = self.rules[start..].iter_mut().filter(|it| it.guarded == 0);
        for (rule, masks) in real.zip(Changes::masks(&changes)) {
            [rule.causes, rule.effects] = masks;
        }
        let (last, rules) = (self.groups.len() - 1, start..self.rules.len());
        self.groups[last].rules = rules.clone();
        Ok(rules)
    }

    /// Adds `copies`, which are alike, behind guards if they are many.
    fn add_copies(&mut self, copies: &[Placed]) -> Result<(), Halt> {
        if copies.len() < MIN_GUARDED {
            for copy in copies {
                self.add_rule(copy);
            }
            return Ok(());
        }
        self.watch.test(self.bytes)?;
        let index = self.rules.len();
        self.add_rule(&guard::guard(copies));
        guard::parts(copies).try_for_each(|part| self.add_copies(part))?;
        self.rules[index].guarded = self.rules.len() - 1 - index;
        Ok(())
    }

    /// Adds a rule to the last group.
    fn add_rule(&mut self, (rule, sites): &Placed) {
        let group = self.groups.len() - 1;
        let Group {
            rigid_number,
            is_random,
            ..
        } = self.groups[group];
        let fitter = self.fitter;
        let segments = rule.segments().zip(sites);
        let mut patterns =
            segments.map(|(cells, sites)| fitter.pattern(cells, sites, rule.direction));
        let bracket = |lengths: &Vec<usize>| patterns.by_ref().take(lengths.len()).collect();
        let mut brackets: Vec<Vec<Pattern>> = rule.lengths.iter().map(bracket).collect();
        let steps = |it: &Pattern| {
            let drawn: usize = it.draws.iter().map(|it| it[0].len()).sum();
            let tested: usize = it.tests.iter().map(|it| 1 + it.others.len()).sum();
            1 + tested + it.writes.len() + drawn + it.marks.len()
        };
        let steps_per_match: usize = brackets.iter().flatten().map(steps).sum();

        let method = match sites.len() {
            _ if is_random => Method::Combined,
            _ if effects::can_apply_in_bulk(rule) => Method::Bulk,
            1 => Method::InOrder,
            _ => Method::Combined,
        };
        let pattern = if method == Method::Combined {
            let rarest = brackets.iter().flatten().min_by_key(|it| it.frequency);
            rarest.expect("a rule has a bracket").clone()
        } else {
            brackets.sort_by_key(|it| (it[0].writes.is_empty(), it[0].frequency));
            brackets.remove(0).remove(0)
        };

        let (trigger, needs) = fitter.needs(rule);
        let (word, bit) = (self.rules.len() / WORD, 1 << (self.rules.len() % WORD));
        for slot in trigger {
            match self.sleepers[slot].last_mut() {
                Some((index, bits)) if *index == word => *bits |= bit,
                _ => self.sleepers[slot].push((word, bit)),
            }
        }
        let written = rule.cells().flat_map(|it| it.set().chain(it.cleared()));
        self.rules.push(Rule {
            needs,
            pattern,
            method,
            brackets,
            writes: slot_mask(fitter.changing(written)),
            guarded: 0,
            causes: u64::MAX,
            effects: 0,
            group,
            rigid_number,
            direction: rule.direction,
            commands: rule.commands,
            steps_per_match,
            steps: steps_per_match * sites[0].len(),
        });
    }
}
