//! Following pieces from frame to frame. A scene does not say which piece is which.

use std::collections::HashMap;

use statewalk_erased::Look;
use statewalk_kit::Position;

/// The cells of one piece, in reading order.
pub(super) type Body = Vec<(Position, Look)>;

/// Beyond this many changes in one frame, pieces appear and vanish, and do not slide.
const MOST_SLIDES: usize = 64;

/// One shape of an animation, which keeps its look.
pub(super) struct Actor {
    /// Where it is first.
    pub(super) body: Body,
    /// The frames at which it appears and vanishes, in turn.
    pub(super) toggles: Vec<usize>,
    pub(super) slides: Vec<Slide>,
    /// Its place among the pieces of its first frame.
    depth: usize,
}

/// A move of an actor's first cell, on the way into `frame`.
pub(super) struct Slide {
    pub(super) frame: usize,
    pub(super) from: Position,
    pub(super) to: Position,
}

impl Actor {
    fn place(&self) -> Position {
        self.slides.last().map_or(self.body[0].0, |slide| slide.to)
    }

    fn has_shape_of(&self, body: &Body) -> bool {
        let offset = |body: &Body, index: usize| {
            let (first, cell) = (body[0].0, body[index].0);
            (cell.row - first.row, cell.column.wrapping_sub(first.column))
        };
        self.body.len() == body.len()
            && (0..body.len()).all(|it| offset(&self.body, it) == offset(body, it))
    }

    fn can_play(&self, body: &Body) -> bool {
        self.body[0].1 == body[0].1 && self.has_shape_of(body)
    }
}

/// The actors that play `frames`, the hindmost first.
pub(super) fn cast(frames: impl Iterator<Item = Vec<Body>>) -> Vec<Actor> {
    let mut actors: Vec<Actor> = Vec::new();
    // Who plays each piece of the last frame, and who is off the stage.
    let (mut roles, mut idle) = (HashMap::<Body, usize>::new(), Vec::new());
    for (frame, bodies) in frames.enumerate() {
        let (mut staying, mut arrivals) = (HashMap::new(), Vec::new());
        for (depth, body) in bodies.into_iter().enumerate() {
            if let Some(actor) = roles.remove(&body) {
                staying.insert(body, actor);
            } else if !staying.contains_key(&body)
                && arrivals.last().is_none_or(|(_, last)| *last != body)
            {
                arrivals.push((depth, body));
            }
        }
        let mut leaving: Vec<_> = roles.into_values().collect();
        leaving.sort_unstable();
        if arrivals.len().max(leaving.len()) > MOST_SLIDES {
            for actor in leaving.drain(..) {
                actors[actor].toggles.push(frame);
                idle.push(actor);
            }
        }
        // A piece that keeps its look is matched before one that changes it, as a box does on a goal.
        arrivals
            .sort_by_cached_key(|(_, body)| !leaving.iter().any(|&it| actors[it].can_play(body)));
        let mut gone = Vec::new();
        for (depth, body) in arrivals {
            let to = body[0].0;
            let alike = (0..leaving.len()).filter(|&it| actors[leaving[it]].has_shape_of(&body));
            let nearest = alike.min_by_key(|&it| {
                let actor = &actors[leaving[it]];
                (
                    !actor.can_play(&body),
                    actor.body[0].1.label != body[0].1.label,
                    actor.place().manhattan(to),
                )
            });
            let before = nearest.map(|it| leaving.remove(it));
            let from = before.map_or(to, |it| actors[it].place());
            let actor = before
                .filter(|&it| actors[it].can_play(&body))
                .unwrap_or_else(|| {
                    gone.extend(before);
                    let understudy = idle
                        .iter()
                        .position(|&it: &usize| actors[it].can_play(&body));
                    let actor = understudy.map_or(actors.len(), |it| idle.swap_remove(it));
                    if understudy.is_none() {
                        let (body, (toggles, slides)) = (body.clone(), Default::default());
                        actors.push(Actor {
                            body,
                            toggles,
                            slides,
                            depth,
                        });
                    }
                    actors[actor].toggles.push(frame);
                    actor
                });
            if from != to || actors[actor].place() != to {
                actors[actor].slides.push(Slide { frame, from, to });
            }
            staying.insert(body, actor);
        }
        for actor in gone.into_iter().chain(leaving) {
            actors[actor].toggles.push(frame);
            idle.push(actor);
        }
        roles = staying;
    }
    actors.sort_by_key(|actor| actor.depth);
    actors
}
