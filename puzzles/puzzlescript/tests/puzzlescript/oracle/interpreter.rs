//! Running a game the slow way: cell by cell and word by word, with no shortcuts.

use std::cell::{Cell as Counter, RefCell};

use super::expand::{expand, is_occupant, layer, layer_of};
use super::game::{Game, LAYERS, Rule, Side, Term, Word};

/// For each layer. An empty word is none.
#[derive(Clone, Copy, Default, PartialEq)]
struct Cell {
    objects: [Word; 4],
    movements: [Word; 4],
    marks: [usize; 4],
}

/// A column and a row.
type Place = (usize, usize);

#[derive(Clone, PartialEq)]
pub(super) struct Board(Vec<Vec<Cell>>);

impl Board {
    pub(super) fn names(&self) -> Vec<Vec<Vec<Word>>> {
        let names = |cell: &Cell| {
            let mut names: Vec<Word> = cell
                .objects
                .into_iter()
                .filter(|it| !it.is_empty())
                .collect();
            names.sort_unstable();
            names
        };
        self.0
            .iter()
            .map(|row| row.iter().map(names).collect())
            .collect()
    }

    /// In column order.
    fn places(&self) -> Vec<Place> {
        let column = |x| (0..self.0.len()).map(move |y| (x, y));
        (0..self.0[0].len()).flat_map(column).collect()
    }

    fn at(&mut self, (x, y): Place) -> &mut Cell {
        &mut self.0[y][x]
    }

    fn step(&self, (x, y): Place, direction: Word) -> Option<Place> {
        let (x, y) = match direction {
            "up" => (x, y.checked_sub(1)?),
            "down" => (x, y + 1),
            "left" => (x.checked_sub(1)?, y),
            "right" => (x + 1, y),
            _ => return None,
        };
        (y < self.0.len() && x < self.0[0].len()).then_some((x, y))
    }

    fn resolve_movement(&mut self) {
        let mut before = None;
        while before.replace(self.clone()).as_ref() != Some(self) {
            for place in self.places() {
                for layer in 0..4 {
                    let movement = self.at(place).movements[layer];
                    if let Some(target) = self.step(place, movement)
                        && self.at(target).objects[layer].is_empty()
                    {
                        self.at(target).objects[layer] = self.at(place).objects[layer];
                        self.at(place).objects[layer] = "";
                        self.at(place).movements[layer] = "";
                    }
                }
            }
        }
    }
}

#[derive(Default)]
struct Group {
    line: usize,
    rigid_number: usize,
    /// The line of the `startloop` before it.
    in_loop: Option<usize>,
    rules: Vec<Rule>,
}

pub(super) struct Interpreter<'a> {
    game: &'a Game,
    /// The ordinary groups, and the late ones.
    phases: [Vec<Group>; 2],
    /// The cells that may still be tested. Once it is 0, the results mean nothing.
    pub(super) patience: Counter<usize>,
    /// What the next random choices give, the first last, and 0 after those.
    pub(super) script: RefCell<Vec<usize>>,
    /// What each choice has given, and how many ways it had.
    pub(super) choices: RefCell<Vec<(usize, usize)>>,
}

impl<'a> Interpreter<'a> {
    pub(super) fn new(game: &'a Game, patience: usize) -> Self {
        let (mut phases, mut line, mut in_loop) = (<[Vec<Group>; 2]>::default(), 0, None);
        for (number, rule) in game.rules.iter().enumerate() {
            if rule.left.is_empty() {
                in_loop = (rule.head == ["startloop"]).then_some(number);
                continue;
            }
            line = if rule.head.contains(&"+") {
                line
            } else {
                number
            };
            let groups = &mut phases[usize::from(rule.head.contains(&"late"))];
            if groups.last().is_none_or(|group| group.line != line) {
                groups.push(Group {
                    line,
                    in_loop,
                    ..Group::default()
                });
            }
            let rigid_groups = groups.iter().filter(|it| it.rigid_number > 0).count();
            let group = groups.last_mut().unwrap();
            group.rules.extend(expand(game, rule).unwrap());
            if rule.head.contains(&"rigid") && group.rigid_number == 0 {
                group.rigid_number = rigid_groups + 1;
            }
        }
        let patience = Counter::new(patience);
        Self {
            game,
            phases,
            patience,
            script: RefCell::default(),
            choices: RefCell::default(),
        }
    }

    fn choose(&self, count: usize) -> usize {
        let choice = self.script.borrow_mut().pop().unwrap_or(0).min(count - 1);
        self.choices.borrow_mut().push((choice, count));
        choice
    }

    pub(super) fn drawn(&self) -> Board {
        let cell = |objects: &[Word]| {
            let mut cell = Cell::default();
            for &object in objects.iter().chain(&["background"]) {
                cell.objects[layer(object)] = object;
            }
            cell
        };
        let rows = self.game.level().into_iter();
        Board(
            rows.map(|row| row.into_iter().map(cell).collect())
                .collect(),
        )
    }

    pub(super) fn is_winning(&self, board: &Board) -> bool {
        let holds = |&(quantifier, subject, ground): &(Word, Word, Option<Word>)| {
            let cells = board
                .0
                .iter()
                .flatten()
                .filter(|it| self.holds(it, subject));
            let mut on_ground = cells.map(|cell| ground.is_none_or(|it| self.holds(cell, it)));
            match quantifier {
                "no" => !on_ground.any(|it| it),
                "some" => on_ground.any(|it| it),
                _ => on_ground.all(|it| it),
            }
        };
        !self.game.conditions.is_empty() && self.game.conditions.iter().all(holds)
    }

    /// Runs one turn up to its commands, and gives those. An empty `input` is none.
    pub(super) fn turn(&self, board: &mut Board, input: Word) -> Vec<Word> {
        let (before, parts) = (board.clone(), self.game.meaning("player").1);
        let mut players = board.places();
        players.retain(|&place| !input.is_empty() && self.holds(board.at(place), "player"));
        let (mut banned, mut commands) = (Vec::new(), Vec::new());
        loop {
            for &place in &players {
                let cell = board.at(place);
                for &part in parts.iter().filter(|it| cell.objects.contains(it)) {
                    cell.movements[layer(part)] = input;
                }
            }
            self.run_phase(0, board, &banned, &mut commands);
            board.resolve_movement();
            let count = banned.len();
            for cell in board.0.iter_mut().flatten() {
                let has_failed = |it: &usize| !["", "action"].contains(&cell.movements[*it]);
                let group = (0..4)
                    .filter(has_failed)
                    .map(|it| cell.marks[it])
                    .find(|&it| it > 0);
                banned.extend(group.filter(|it| !banned.contains(it)));
                (cell.movements, cell.marks) = Default::default();
            }
            if banned.len() == count {
                break;
            }
            (*board, commands) = (before.clone(), Vec::new());
        }
        self.run_phase(1, board, &[], &mut commands);
        let is_there = |&it: &Place| parts.iter().any(|part| board.at(it).objects.contains(part));
        let is_stuck = !players.is_empty() && players.iter().all(is_there);
        if is_stuck && self.game.prelude.contains(&"require_player_movement") {
            commands.push("cancel");
        }
        commands
    }

    fn run_phase(
        &self,
        phase: usize,
        board: &mut Board,
        banned: &[usize],
        commands: &mut Vec<Word>,
    ) {
        let groups = &self.phases[phase];
        let (mut index, mut jumps, mut has_changed) = (0, 0, false);
        while let Some(group) = groups.get(index) {
            let is_random = group
                .rules
                .first()
                .is_some_and(|it| it.head.contains(&"random"));
            let passes = if banned.contains(&group.rigid_number) {
                0
            } else if is_random {
                1
            } else {
                200
            };
            for _ in 0..passes {
                let mut drawn = None;
                if is_random {
                    let places = |rule| {
                        self.combinations(rule, board)
                            .into_iter()
                            .map(move |it| (rule, it))
                    };
                    let mut all: Vec<_> = group.rules.iter().flat_map(places).collect();
                    drawn = (!all.is_empty()).then(|| all.remove(self.choose(all.len())));
                }
                let apply = |rule: &Rule| {
                    let combinations = match &drawn {
                        Some((it, places)) if std::ptr::eq(*it, rule) => vec![places.clone()],
                        _ if is_random => Vec::new(),
                        _ => self.combinations(rule, board),
                    };
                    commands.extend(rule.commands.iter().filter(|_| !combinations.is_empty()));
                    self.apply(rule, &combinations, group.rigid_number, board)
                };
                if group.rules.iter().map(apply).filter(|&it| it).count() == 0 {
                    break;
                }
                has_changed = true;
            }
            index += 1;
            let ends_loop = groups
                .get(index)
                .is_none_or(|next| next.in_loop != group.in_loop);
            if group.in_loop.is_some() && ends_loop && has_changed {
                index = groups
                    .iter()
                    .position(|it| it.in_loop == group.in_loop)
                    .unwrap();
                (jumps, has_changed) = (jumps + 1, false);
                if jumps > 200 {
                    return;
                }
            }
        }
    }

    /// The places of all the cells of `rule`, for each way that it matches.
    fn combinations(&self, rule: &Rule, board: &Board) -> Vec<Vec<Place>> {
        let (direction, mut starts) = (*rule.head.last().unwrap(), board.places());
        if ["left", "right"].contains(&direction) {
            starts.sort_by_key(|&(_, y)| y);
        }
        let matches = |bracket: &Vec<Vec<Term>>| -> Vec<Vec<Place>> {
            let from = |&start: &Place| self.matches(bracket, Some(start), direction, board);
            starts.iter().flat_map(from).collect()
        };
        let lists: Vec<_> = rule.left.iter().map(matches).collect();
        let count: usize = lists.iter().map(Vec::len).product();
        let combination = |mut number: usize| {
            let mut places: Vec<Place> = Vec::new();
            for list in &lists {
                places.extend(&list[number % list.len()]);
                number /= list.len();
            }
            places
        };
        (0..count.min(self.patience.get() + 1))
            .map(combination)
            .collect()
    }

    fn apply(
        &self,
        rule: &Rule,
        combinations: &[Vec<Place>],
        rigid_number: usize,
        board: &mut Board,
    ) -> bool {
        let written = |side: &Side| -> Vec<Vec<Term>> {
            side.concat()
                .into_iter()
                .filter(|it| !it.contains(&("", "...")))
                .collect()
        };
        let (left, right, mut has_changed) = (written(&rule.left), written(&rule.right), false);
        for places in combinations {
            if left
                .iter()
                .zip(places)
                .all(|(terms, &it)| self.fits(terms, board.at(it)))
            {
                for ((before, after), &place) in left.iter().zip(&right).zip(places) {
                    let mark = if rule.head.contains(&"rigid") {
                        rigid_number
                    } else {
                        0
                    };
                    let old = *board.at(place);
                    self.rewrite(before, after, mark, board.at(place));
                    has_changed |= old != *board.at(place);
                }
            }
        }
        has_changed
    }

    /// The places of the cells of `bracket`, for each way that it matches from `start`.
    fn matches(
        &self,
        bracket: &[Vec<Term>],
        start: Option<Place>,
        direction: Word,
        board: &Board,
    ) -> Vec<Vec<Place>> {
        let Some((terms, rest)) = bracket.split_first() else {
            return vec![Vec::new()];
        };
        let Some(place) = start else {
            return Vec::new();
        };
        let from_next = |cells| self.matches(cells, board.step(place, direction), direction, board);
        if terms.contains(&("", "...")) {
            [
                self.matches(rest, start, direction, board),
                from_next(bracket),
            ]
            .concat()
        } else if self.fits(terms, &board.0[place.1][place.0]) {
            from_next(rest)
                .into_iter()
                .map(|it| [vec![place], it].concat())
                .collect()
        } else {
            Vec::new()
        }
    }

    fn holds(&self, cell: &Cell, name: Word) -> bool {
        match self.game.meaning(name) {
            ("and", parts) => parts.iter().all(|it| cell.objects.contains(it)),
            (_, members) => members.iter().any(|it| cell.objects.contains(it)),
        }
    }

    fn fits(&self, terms: &[Term], cell: &Cell) -> bool {
        self.patience.set(self.patience.get().saturating_sub(1));
        let fits = |&(prefix, name): &Term| match prefix {
            "no" => !self.holds(cell, name),
            "" => self.holds(cell, name),
            _ => {
                let wanted = if prefix == "stationary" { "" } else { prefix };
                self.holds(cell, name) && cell.movements[layer_of(self.game, name)] == wanted
            }
        };
        self.patience.get() > 0 && terms.iter().all(fits)
    }

    fn rewrite(&self, before: &[Term], after: &[Term], mark: usize, cell: &mut Cell) {
        let mut marked = Vec::new();
        for layer in 0..4 {
            let occupant = |terms: &[Term]| {
                let mut occupants = terms.iter().filter(|it| is_occupant(it)).copied();
                occupants.find(|it| layer_of(self.game, it.1) == layer)
            };
            let (object, movement) = (&mut cell.objects[layer], &mut cell.movements[layer]);
            if after.contains(&("no", *object)) {
                *object = "";
            }
            match (occupant(before), occupant(after)) {
                (None, None) => {}
                (Some(_), None) => {
                    (*object, *movement) = ("", "");
                    marked.push(layer);
                }
                (old, Some((prefix, name))) => {
                    if self.game.meaning(name).1.len() == 1 {
                        *object = name;
                    }
                    if prefix == "randomdir" {
                        *movement = ["up", "down", "left", "right"][self.choose(4)];
                        marked.push(layer);
                    } else if !prefix.is_empty() {
                        *movement = if prefix == "stationary" { "" } else { prefix };
                        marked.push(layer);
                    } else if old.is_some_and(|it| it.0 == *movement) {
                        *movement = "";
                    }
                }
            }
        }
        let mut pool = LAYERS.concat();
        pool.retain(|&object| after.contains(&("random", object)));
        if !pool.is_empty() {
            let object = pool[self.choose(pool.len())];
            let layer = layer(object);
            let is_sent = |it: &Term| is_occupant(it) && !["", "stationary"].contains(&it.0);
            if !after
                .iter()
                .any(|it| is_sent(it) && layer_of(self.game, it.1) == layer)
            {
                cell.movements[layer] = "";
            }
            cell.objects[layer] = object;
        }
        if marked.iter().any(|&layer| cell.marks[layer] == 0) {
            for layer in marked {
                cell.marks[layer] |= mark;
            }
        }
    }
}
