//! One feature-space search over macro moves, in one direction.
//!
//! The advisors choose among all of them. Of the other moves only single steps are kept, which is
//! enough to reach every board. A board is made and tested only when its move is chosen.

use std::cmp::Reverse;

use statewalk::engines::FeatureSpace;
use statewalk::{Context, Keep, NodeId, Reached};

use super::deadlock::Deadlocks;
use crate::case::Sokoban;
use crate::cells::Cell;
use crate::guidance::macros::{MacroGenerator, Motion};
use crate::guidance::order::Stage;
use crate::guidance::score::{DISTANCE, LEFT, REGIONS, Score, Scorer};
use crate::guidance::tables::Tables;
use crate::level::Level;
use crate::regions::Regions;
use crate::state::State;

/// A move that waits. The fields are in the order by which a cell of the feature space sorts.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Move {
    weight: u32,
    score: Score,
    parent: Reverse<Option<NodeId>>,
    from: Cell,
    to: Cell,
    player: Cell,
    is_one_step: bool,
}

/// What came of one turn.
pub(super) enum Turn {
    Expanded(NodeId),
    /// The board was known, or is a deadlock.
    Passed,
    Exhausted,
}

pub(super) struct Search<'a> {
    level: &'a Level,
    pub(super) tables: &'a Tables,
    order: Vec<Stage>,
    /// The boards, whose costs count macro moves, and whose bounds the boxes off their goals.
    pub(super) reached: Reached<State, u32>,
    space: FeatureSpace<[u16; 2], Move>,
    moves: Vec<Move>,
    generator: MacroGenerator<'a>,
}

impl<'a> Search<'a> {
    /// A search that follows `order` or, if that is empty, counts the boxes on targets.
    pub(super) fn new<'l: 'a>(
        context: &Context<'l, Sokoban>,
        tables: &'a Tables,
        order: Vec<Stage>,
    ) -> Self {
        let (level, mut reached, mut space) = (
            &context.problem().level,
            Reached::new(),
            FeatureSpace::new(),
        );
        reached.begin(context, Keep::FIRST.unpruned());
        for &player in &tables.players {
            let first = Move {
                player,
                ..Move::default()
            };
            space.push([u16::MAX; 2], first);
        }
        Self {
            level,
            tables,
            order,
            reached,
            space,
            moves: Vec::new(),
            generator: MacroGenerator::new(&level.floor),
        }
    }

    /// Makes the next move, and lists those that follow it.
    pub(super) fn take_turn(
        &mut self,
        context: &mut Context<'_, Sokoban>,
        deadlocks: &mut Deadlocks<'_>,
    ) -> Turn {
        let Some((cell, last)) = self.space.pop() else {
            return Turn::Exhausted;
        };
        context.stats_mut().generated += 1;
        let (parent, state) = (last.parent.0, self.state_after(&last));
        let depth = parent.map_or(0, |it| self.reached.cost(it) + 1);
        let Some(node) =
            (self.reached.resume(context)).insert(context, state.clone(), depth, parent)
        else {
            return Turn::Passed;
        };
        let (boxes, player) = (&state.boxes, state.player);
        let regions = Regions::new(&self.level.floor, boxes);
        if deadlocks.has_no_matching(boxes, &mut self.generator)
            || deadlocks.has_corral_deadlock(boxes, &regions, player, last.to)
        {
            return Turn::Passed;
        }
        context.note_backward(self.tables.motion == Motion::Pull);
        context.note_reached(
            &state,
            parent.map(|it| self.reached.state(it)).as_deref(),
            depth,
        );
        context.note_expanded(&state, depth);

        let score = self.list_moves(node, &regions, last.weight + 1, deadlocks);
        self.advise(context, score, last.weight);
        let kept = (self.moves.drain(..)).filter(|it| it.is_one_step || it.weight == last.weight);
        // A board that is worse than one on the way to it gets no cell of its own.
        self.space
            .extend(cell.min([score[LEFT], score[REGIONS]]), kept);
        Turn::Expanded(node)
    }

    /// Lists the macro moves from `node` that freeze no box, and gives the node's own score.
    fn list_moves(
        &mut self,
        node: NodeId,
        regions: &Regions,
        weight: u32,
        deadlocks: &Deadlocks<'_>,
    ) -> Score {
        let (state, tables) = (self.reached.state(node), self.tables);
        let (boxes, player) = (&state.boxes, state.player);
        let scorer = Scorer::new((tables, &self.order), boxes, regions, player);
        let corral = (tables.motion == Motion::Push && regions.count > 1)
            .then(|| (self.level).urgent_corral(boxes, |cell| regions.of(cell) == Some(player)))
            .flatten();
        let is_urgent = |&cell: &Cell| corral.as_ref().is_none_or(|it| it.contains(cell));
        for from in boxes.iter().filter(is_urgent) {
            let macros = self.generator.moves(tables.rules(), regions, player, from);
            if macros.is_empty() {
                continue;
            }
            let (score_after, mut next) = (scorer.moving(from), boxes.toggled(from));
            for macro_move in macros {
                next.toggle(macro_move.to);
                if !deadlocks.is_frozen(&next, macro_move.to) {
                    self.moves.push(Move {
                        weight,
                        score: score_after(macro_move),
                        parent: Reverse(Some(node)),
                        from,
                        to: macro_move.to,
                        player: macro_move.player,
                        is_one_step: macro_move.steps == 1,
                    });
                }
                next.toggle(macro_move.to);
            }
        }
        scorer.score
    }

    /// Gives `weight` to the move that most improves each feature, and is no step back on the whole.
    fn advise(&mut self, context: &Context<'_, Sokoban>, before: Score, weight: u32) {
        let is_sound = |it: &usize| self.moves[*it].score[..DISTANCE] <= before[..DISTANCE];
        let mut sound: Vec<_> = (0..self.moves.len()).filter(is_sound).collect();
        for feature in 0..before.len() {
            loop {
                let scores = sound.iter().map(|&index| (&self.moves[index].score, index));
                let better = scores.filter(|(it, _)| it[feature] < before[feature]);
                let Some((_, best)) = better.min_by_key(|&(it, _)| (it[feature], it)) else {
                    break;
                };
                let state = self.state_after(&self.moves[best]);
                if self.reached.resume(context).find(&state).is_none() {
                    self.moves[best].weight = weight;
                    break;
                }
                sound.retain(|&index| index != best);
            }
        }
    }

    fn state_after(&self, last: &Move) -> State {
        let moved = |parent| self.reached.state(parent).boxes.moved(last.from, last.to);
        let boxes = last
            .parent
            .0
            .map_or_else(|| self.tables.sources.clone(), moved);
        State {
            bound: self.level.misplaced(&boxes),
            boxes,
            player: last.player,
        }
    }

    pub(super) fn waiting(&self) -> usize {
        self.space.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.reached.bytes().saturating_add(self.space.bytes())
    }
}
