//! One level on the board, to be played or painted.

use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde_json::json;
use statewalk::wording::counted;
use statewalk_erased::{Cells, Choices, Entry, Game, Outlook, Purpose};
use statewalk_kit::{Drawing, Position, Role};
use statewalk_views::{Scenery, page};

use super::document::{Document, Task};
use super::host::{Failure, reply};
use super::search::Searcher;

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
    pub(super) fn open(mut document: Document, task: &Task) -> Result<Self, Failure> {
        // The game borrows it for as long as the worker lives.
        let entry = &*Box::leak(Box::new(document.take(task.level)?));
        let canvas = (entry.drawing.as_ref()).map(|it| (it.clone(), it.cells().clone()));
        let symbols = entry.drawing.iter().flat_map(|it| it.legend().iter());
        let symbols: Vec<_> = symbols.map(|it| (it.character(), it.name())).collect();
        reply(&json!({ "symbols": symbols }));
        let mut session = Self {
            document,
            level: task.level,
            canvas,
            scenery: Scenery::of(entry),
            game: begin(entry, task.seed)?,
            choices: Choices::default(),
            made: Vec::new(),
        };
        session.show();
        Ok(session)
    }

    pub(super) fn play(&mut self, key: &Key) {
        let (choices, mut choice) = (&mut self.choices, None);
        match *key {
            Key::Undo => _ = self.made.pop(),
            Key::Restart => self.made.clear(),
            Key::Tick => _ = self.game.tick(),
            Key::Enter => choice = choices.selected(),
            Key::Way(ref way) if choices.is_steered() => choice = choices.on_key(way),
            Key::Way(ref way) => choices.step(way != "up" && way != "left"),
            Key::Next => choices.step(true),
            Key::Menu(line) => choice = choices.select_line(line),
            Key::Cell(row, column) => {
                let (scene, cell) = (self.game.scene(), Position::new(row, column));
                let is_there = |word: &&str| self.scenery.cells_of(&scene, word).contains(&cell);
                if let Some(piece) = choices.menu().0.into_iter().find(is_there) {
                    choices.select_piece(&String::from(piece));
                }
            }
        }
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
        let selected =
            (self.choices.piece()).and_then(|it| self.scenery.cells_of(&scene, it).pop());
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
        let (document, level) = (&self.document, self.level);
        let read = |cells: &Cells| {
            let text = document.text_with(drawing, cells);
            Document::read(document.plugin, document.options.clone(), text).take(level)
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
        let unread = |_| page::opening(&Scenery::drawn(&drawing.with_cells(cells.clone())));
        let picture = entry.map_or_else(unread, |entry| page::opening(&Scenery::of(&entry)));
        reply(&json!({ "picture": picture, "text": document.text_with(drawing, cells) }));
    }
}

fn begin(entry: &Entry, seed: u64) -> Result<Game<'_>, Failure> {
    let game = (entry.case).game(0, seed, &Searcher::new(TIME_TO_MOVE).limits);
    Ok(game.ok_or("this level has no start")?)
}

/// Says whether and how the level can be won after the moves that were made.
pub(super) fn advise(mut entry: Entry, task: &Task) -> Result<(), Failure> {
    let searcher = Searcher::new(TIME_TO_ADVISE);
    searcher.prepare(&mut entry, Purpose::Play)?;
    let mut game = begin(&entry, task.seed)?;
    if game.period().is_some() {
        return Err("A game with a clock has no hints.".into());
    }
    task.made.iter().for_each(|&choice| game.make(choice));
    let outlook = game.adviser()(&searcher.limits);
    let hint = match &outlook {
        Outlook::Winnable { plan, .. } => {
            let first = plan.first().map_or("", String::as_str);
            format!("Try {first}: that wins in {}.", counted(plan.len(), "move"))
        }
        Outlook::Lost => "The level cannot be won from here.".to_owned(),
        Outlook::Failed(cause) => return Err(cause.as_str().into()),
        Outlook::Unknown => "No way to win was found in time.".to_owned(),
    };
    reply(&json!({ "advice": { "hint": hint, "isLost": matches!(outlook, Outlook::Lost) } }));
    Ok(())
}
