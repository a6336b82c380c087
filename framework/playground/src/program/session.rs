//! One level on the board, to be played or painted.

use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use statewalk::wording::counted;
use statewalk_erased::{Cells, Choices, Entry, Game, Outlook, Purpose};
use statewalk_kit::{Drawing, Position, Role, Scene};
use statewalk_views::{Scenery, page};

use super::Failure;
use super::host::reply;
use super::search::{Searcher, limits};
use super::source::Document;

const TIME_TO_MOVE: Duration = Duration::from_secs(5);
const TIME_TO_ADVISE: Duration = Duration::from_secs(20);

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Key {
    Undo,
    Restart,
    Next,
    Enter,
    Tick,
    Way(String),
    Menu(usize),
    Cell(u32, u32),
}

pub(super) struct Session {
    document: Document,
    level: usize,
    /// The level as it was opened, and its cells as they have been painted since.
    canvas: Option<(Arc<Drawing>, Cells)>,
    scenery: Scenery,
    game: Game<'static>,
    choices: Choices,
    /// The number of each move that has been made, among those that there were.
    made: Vec<usize>,
}

impl Session {
    pub(super) fn open(mut document: Document, level: usize, seed: u64) -> Result<Self, Failure> {
        // The game borrows it for as long as the worker lives.
        let entry = &*Box::leak(Box::new(document.take(level)?));
        let canvas = entry
            .drawing
            .clone()
            .map(|it| (it.clone(), it.cells().clone()));
        let symbols = canvas
            .iter()
            .flat_map(|(drawing, _)| drawing.legend().iter());
        reply(
            &json!({ "symbols": symbols.map(|it| json!([it.character(), it.name()])).collect::<Value>() }),
        );
        let (scenery, game) = (Scenery::of(entry), begin(entry, seed)?);
        let mut session = Self {
            document,
            level,
            canvas,
            scenery,
            game,
            choices: Choices::default(),
            made: Vec::new(),
        };
        session.show();
        Ok(session)
    }

    pub(super) fn play(&mut self, key: &Key) {
        let (choices, scene) = (&mut self.choices, self.game.scene());
        let choice = match *key {
            Key::Undo => self.made.pop().and(None),
            Key::Restart => self.made.drain(..).next().and(None),
            Key::Tick => self.game.tick().then_some(()).and(None),
            Key::Enter => choices.selected(),
            Key::Way(ref way) if choices.is_steered() => choices.on_key(way),
            Key::Way(_) | Key::Next => {
                choices.step(!matches!(key, Key::Way(way) if way == "up" || way == "left"));
                None
            }
            Key::Menu(line) => choices.select_line(line),
            Key::Cell(row, column) => {
                let is_there = |word: &&str| {
                    self.scenery
                        .cells_of(&scene, word)
                        .contains(&Position::new(row, column))
                };
                let piece = choices
                    .menu()
                    .0
                    .into_iter()
                    .find(is_there)
                    .map(str::to_owned);
                piece.map(|piece| choices.select_piece(&piece)).and(None)
            }
        };
        self.game.keep(self.made.len());
        if let Some(choice) = choice.filter(|_| !self.game.is_won()) {
            self.game.make(choice);
            self.made.push(choice);
        }
        self.show();
    }

    fn show(&mut self) {
        let (game, scene) = (&self.game, self.game.scene());
        self.choices.offer(game.moves());
        let so_far = format!("{}, cost {}", counted(self.made.len(), "move"), game.cost());
        let status = match game.fault() {
            Some(fault) => format!("The rules could not finish that move: {fault}"),
            None if game.is_won() => format!("Solved in {so_far}"),
            None if scene.caption.is_empty() => so_far,
            None => format!("{so_far}; {}", scene.caption),
        };
        let (menu, chosen) = self.choices.menu();
        let selected = self
            .choices
            .piece()
            .and_then(|word| self.scenery.cells_of(&scene, word).pop());
        reply(&json!({
            "picture": page::position(&self.scenery, &scene),
            "progress": {
                "made": self.made,
                "status": status,
                "menu": menu,
                "chosen": chosen,
                "selected": selected.map(|it| [it.row, it.column]),
                "isOver": game.is_won() || game.fault().is_some(),
                "period": game.period().map(|it| it.as_millis()),
            },
        }));
    }

    /// Puts `symbol` on a cell. If the reader then refuses the level, but takes it with the symbol's
    /// one other cell made floor, the symbol moves: that is what painting a start means.
    pub(super) fn paint(&mut self, (row, column): (u32, u32), symbol: char) {
        let (Some((drawing, cells)), cell) = (&mut self.canvas, Position::new(row, column)) else {
            return;
        };
        if cells.get(cell).is_none_or(|&old| old == symbol) {
            return;
        }
        let others: Vec<_> = cells.find_all(&symbol).collect();
        cells[cell] = symbol;
        let Document {
            plugin, options, ..
        } = &self.document;
        let read = |cells: &Cells| {
            Document::read(*plugin, options, self.document.text_with(drawing, cells))
                .take(self.level)
        };
        let mut entry = read(cells);
        let floor = drawing.legend().iter().find(|it| it.role() == Role::Floor);
        if let (Err(_), &[other], Some(floor)) = (&entry, &others[..], floor) {
            let mut moved = cells.clone();
            moved[other] = floor.character();
            if let Ok(read) = read(&moved) {
                (*cells, entry) = (moved, Ok(read));
            }
        }
        let picture = match entry {
            Ok(entry) => picture(&entry),
            Err(_) => page::position(
                &Scenery::drawn(&drawing.with_cells(cells.clone())),
                &Scene::new(None, ""),
            ),
        };
        reply(&json!({ "picture": picture, "text": self.document.text_with(drawing, cells) }));
    }
}

/// The level as it begins.
pub(super) fn picture(entry: &Entry) -> Value {
    page::position(
        &Scenery::of(entry),
        &entry.case.opening().unwrap_or_else(|| Scene::new(None, "")),
    )
}

fn begin(entry: &Entry, seed: u64) -> Result<Game<'_>, Failure> {
    Ok(entry
        .case
        .game(0, seed, &limits(TIME_TO_MOVE))
        .ok_or("this level has no start")?)
}

/// Says whether and how the level can be won after the moves that were `made`.
pub(super) fn advise(mut entry: Entry, seed: u64, made: &[usize]) -> Result<(), Failure> {
    Searcher::new(TIME_TO_ADVISE).prepare(&mut entry, Purpose::Play)?;
    let mut game = begin(&entry, seed)?;
    if game.period().is_some() {
        return Err("A game with a clock has no hints.".into());
    }
    made.iter().for_each(|&choice| game.make(choice));
    let (hint, is_lost) = match game.adviser()(&limits(TIME_TO_ADVISE)) {
        Outlook::Winnable { plan, .. } => {
            let first = plan.first().map_or("", String::as_str);
            (
                format!("Try {first}: that wins in {}.", counted(plan.len(), "move")),
                false,
            )
        }
        Outlook::Lost => ("The level cannot be won from here.".to_owned(), true),
        Outlook::Failed(cause) => return Err(cause.into()),
        Outlook::Unknown => ("No way to win was found in time.".to_owned(), false),
    };
    reply(&json!({ "advice": { "hint": hint, "isLost": is_lost } }));
    Ok(())
}
