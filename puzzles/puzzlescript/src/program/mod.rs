//! Step 5: a game fitted to one level, with only the planes and rules that can matter there.

mod effects;

mod pattern;
mod slots;

use std::ops::Range;

use itertools::Itertools;
use statewalk_kit::Direction;

pub(crate) use pattern::Pattern;
pub(crate) use slots::{Objects, Slot, SlotMask, Slots, slot_mask, slots_in};

use crate::game::{self, Hidden, Phase};
use crate::limits::{Halt, Watch};
use crate::moves::Move;
use crate::planes::{Cells, WORD};
use crate::reach::{Placed, Reach};
use crate::source::{Commands, Switches};

pub(crate) struct Program {
    pub(crate) slots: Slots,
    pub(crate) switches: Switches,
    pub(crate) hidden: Hidden,
    pub(crate) is_rigid: bool,
    pub(crate) rules: Vec<Rule>,
    /// For each bit of a [`SlotMask`], the rules that sleep until such a slot is used: words of a
    /// set, with their indices.
    pub(crate) sleepers: Vec<Vec<(usize, u64)>>,
    /// The set of those that have no anchor, and never sleep.
    pub(crate) wakeful: Vec<u64>,
    /// For each of the [`Move::INPUTS`].
    pub(crate) inputs: [Part; 5],
    pub(crate) early: Part,
    pub(crate) late: Part,
    /// The slots that the late rules test or write.
    pub(crate) late_slots: SlotMask,
    /// Those in which something can have a direction.
    pub(crate) layers: Vec<Layer>,
    /// If a player must move: the slot of the players' origins, and what matches where one has left.
    pub(crate) departure: Option<(Slot, Pattern)>,
    /// What must match somewhere for a win, or nowhere.
    pub(crate) conditions: Vec<(Pattern, bool)>,
}

/// The indices of the rules of a phase, and of each of its loops.
pub(crate) struct Part {
    pub(crate) rules: Range<usize>,
    pub(crate) loops: Vec<Range<usize>>,
}

#[derive(Clone)]
pub(crate) struct Group {
    pub(crate) rules: Range<usize>,
    pub(crate) rigid_number: u8,
    pub(crate) is_random: bool,
    /// It is random, or some rule of it has `random` or `randomdir` in a cell.
    pub(crate) has_chance: bool,
}

pub(crate) struct Rule {
    /// What is looked for first. Most rules have no more.
    pub(crate) pattern: Pattern,
    /// Slots that must not be empty.
    pub(crate) needs: SlotMask,
    pub(crate) method: Method,
    /// Each has a pattern for each of its segments.
    pub(crate) brackets: Vec<Vec<Pattern>>,
    pub(crate) group: Group,
    pub(crate) direction: Direction,
    pub(crate) commands: Commands,
    /// The slots in which it may set bits, those that it may change, and whether any is an object's.
    pub(crate) fills: SlotMask,
    pub(crate) writes: SlotMask,
    pub(crate) writes_objects: bool,
    /// Whether its changes can give its group more to do.
    pub(crate) repeats: bool,
    /// The most work that it takes to test or write one match, and to look for all.
    pub(crate) steps_per_match: usize,
    pub(crate) steps: usize,
}

/// How the matches of a rule are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Method {
    /// All at once, as none can affect another. Its `brackets` are the others, which only test.
    Bulk,
    /// One by one. Its `pattern` is all that it has.
    InOrder,
    /// Each combination of the matches of its `brackets`, among which is its `pattern`.
    Combined,
}

pub(crate) struct Layer {
    pub(crate) number: usize,
    /// The address and the slot of each of its objects that can change.
    pub(crate) objects: Vec<(usize, SlotMask)>,
    pub(crate) lanes: Vec<Lane>,
    pub(crate) lane_mask: SlotMask,
}

/// The movement of one layer in one direction.
pub(crate) struct Lane {
    pub(crate) slot: Slot,
    pub(crate) mask: SlotMask,
    pub(crate) step: isize,
    /// The cells from which neither the edge nor a constant object is in the way.
    pub(crate) open: Cells,
}

impl Program {
    pub(crate) fn new(reach: &Reach, watch: &Watch) -> Result<Self, Halt> {
        let (game, slots, mut placed) = (&reach.game, Slots::new(reach), reach.rules(watch)?);
        // A rule that can do nothing here may still be drawn in place of another.
        placed.retain(|Placed { pruned: rule, .. }| {
            let acts = rule
                .cells
                .iter()
                .any(|it| it.has_writes() || !it.marks.is_empty());
            acts || rule.group.is_random || !rule.commands.is_empty()
        });
        let mut rules = Vec::new();
        for members in placed.chunk_by(|a, b| a.whole.group == b.whole.group) {
            let pruned = || members.iter().map(|it| &it.pruned);
            let group = Group {
                rules: rules.len()..rules.len() + members.len(),
                rigid_number: members[0].whole.group.rigid_number,
                is_random: members[0].whole.group.is_random,
                has_chance: pruned().any(game::Rule::has_chance),
            };
            let causes = effects::causes(pruned());
            for member in members {
                watch.test(0)?;
                let mut rule = Rule::new(member, group.clone(), reach, &slots);
                rule.repeats |= member.pruned.written().any(|it| causes.contains(&it));

                rules.push(rule);
            }
        }
        let part = |phase| {
            let place = |it: &Placed| (it.whole.group.phase, it.whole.group.line);
            let index = |line| placed.partition_point(|it| place(it) < (phase, line));
            let loops = game.loops(phase).map(|it| index(it.start)..index(it.end));
            let (rules, loops) = (index(0)..index(usize::MAX), loops.collect());
            Part { rules, loops }
        };
        let mut sleepers = vec![Vec::new(); SlotMask::BITS as usize];
        let mut wakeful = vec![0; rules.len() / WORD + 1];
        for (index, rule) in rules.iter().enumerate() {
            let (word, bit) = (index / WORD, 1 << (index % WORD));
            wakeful[word] |= if rule.pattern.anchor_slots == 0 {
                bit
            } else {
                0
            };
            for slot in slots_in(rule.pattern.anchor_slots) {
                match sleepers[slot].last_mut() {
                    Some((last, bits)) if *last == word => *bits |= bit,
                    _ => sleepers[slot].push((word, bit)),
                }
            }
        }
        let late = placed[part(Phase::Late).rules]
            .iter()
            .flat_map(|it| &it.pruned.cells);
        let late_slots = slots.mask(
            late.flat_map(|it| it.tested().chain(it.written()))
                .map(|it| it.0),
        );
        let pattern = |cell| Pattern::of_cell(cell, reach, &slots);
        let conditions = game
            .conditions
            .iter()
            .map(|it| (pattern(&it.cell), it.must_match));
        let layers = (0..game.names.layers.len()).map(|it| Layer::new(it, reach, &slots));
        Ok(Self {
            switches: game.switches,
            hidden: game.hidden,
            is_rigid: rules.iter().any(|rule| rule.group.rigid_number > 0),
            rules,
            sleepers,
            wakeful,
            late_slots,
            inputs: Move::INPUTS.map(Phase::Input).map(part),
            early: part(Phase::Early),
            late: part(Phase::Late),
            layers: layers.filter(|it| !it.lanes.is_empty()).collect(),
            departure: slots.of[game.names.origins()].zip(game.departure.as_ref().map(pattern)),
            conditions: conditions.collect(),
            slots,
        })
    }
}

impl Rule {
    fn new(placed: &Placed, group: Group, reach: &Reach, slots: &Slots) -> Self {
        let (rule, direction) = (&placed.pruned, placed.pruned.direction);
        let segments = rule.segments().zip(&placed.sites);
        let mut patterns = segments.map(|it| Pattern::new(it.0, it.1, direction, (reach, slots)));
        let bracket = |lengths: &Vec<usize>| patterns.by_ref().take(lengths.len()).collect_vec();
        let mut brackets = rule.lengths.iter().map(bracket).collect_vec();
        let steps = brackets.iter().flatten().map(Pattern::steps).sum();
        let method = match placed.sites.len() {
            _ if effects::can_apply_in_bulk(rule) => Method::Bulk,
            1 if !group.is_random => Method::InOrder,
            _ => Method::Combined,
        };
        let pattern = if method == Method::Combined {
            let rarest = brackets.iter().flatten().min_by_key(|it| it.frequency);
            rarest.expect("a rule has a bracket").clone()
        } else {
            brackets.sort_by_key(|it| (it[0].writes.is_empty(), it[0].frequency));
            brackets.remove(0).remove(0)
        };
        Self {
            pattern,
            method,
            brackets,
            needs: slots.mask(rule.present().filter(|it| it.len() == 1).map(|it| it[0])),
            repeats: group.has_chance,
            group,
            direction,
            commands: rule.commands,
            fills: slots.mask(rule.gives(true)),
            writes: slots.mask(rule.written().map(|it| it.0)),
            writes_objects: rule
                .written()
                .any(|it| it.0 < reach.game.names.object_count),

            steps: steps * reach.start.shape.words,
            steps_per_match: steps,
        }
    }
}

impl Layer {
    fn new(number: usize, reach: &Reach, slots: &Slots) -> Self {
        let (names, shape) = (&reach.game.names, reach.start.shape);
        let lane = |direction| {
            let slot = slots.of[names.movement(number, direction)]?;
            Some(Lane {
                slot,
                mask: slot_mask([slot]),
                step: shape.offset(direction, 1),
                open: reach.open(number, direction),
            })
        };
        let lanes = Direction::FOUR.into_iter().filter_map(lane).collect_vec();
        let objects = names.layers[number]
            .clone()
            .filter_map(|it| slots.of_changing(it));
        Self {
            number,
            objects: objects
                .map(|slot| (shape.address(slot), slot_mask([slot])))
                .collect(),
            lane_mask: slot_mask(lanes.iter().map(|lane| lane.slot)),
            lanes,
        }
    }
}
