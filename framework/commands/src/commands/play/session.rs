//! One level in play: what each key does, and what the screen says.

use std::hash::{BuildHasher, RandomState};
use std::time::Instant;

use crossterm::event::{KeyCode, KeyEvent};
use statewalk::Limits;
use statewalk::wording::{counted, truncated};
use statewalk_erased::{AnyCost, Choices, Entry, Game, Outlook, direction};
use statewalk_kit::printable;
use statewalk_views::text::Scenery;

use super::coach::Coach;
use crate::running::pictures::palette;

/// The lines of the screen beside the board and the menu.
const OTHER_LINES: usize = 8;
const MOST_MENU_LINES: usize = 6;

pub(super) struct Session<'scope, 'env> {
    entry: &'env Entry,
    scenery: Scenery,
    game: Game<'env>,
    /// What bounds the rules within one move.
    limits: Limits,
    last_tick: Instant,
    /// Which of the case's starts this is.
    start: usize,
    /// The names of the moves so far.
    pub(super) made: Vec<String>,
    choices: Choices,
    coach: Coach<'scope, 'env>,
    /// The optimum from the start, once it is known.
    optimum: Option<AnyCost>,
    wants_hint: bool,
}

impl<'scope, 'env> Session<'scope, 'env> {
    /// `None` if the case has no start.
    pub(super) fn new(
        entry: &'env Entry,
        limits: Limits,
        coach: Coach<'scope, 'env>,
    ) -> Option<Self> {
        let mut session = Self {
            entry,
            scenery: Scenery::of(entry),
            game: entry.case.game(0, seed(), &limits)?,
            limits,
            last_tick: Instant::now(),
            start: 0,
            made: Vec::new(),
            choices: Choices::default(),
            coach,
            optimum: None,
            wants_hint: false,
        };
        session.arrive(false);
        Some(session)
    }

    pub(super) fn is_won(&self) -> bool {
        self.game.is_won() && self.fault().is_none()
    }

    /// Why the position cannot be trusted, if so.
    pub(super) fn fault(&self) -> Option<String> {
        self.game.fault()
    }

    pub(super) fn press(&mut self, key: KeyEvent) {
        if let KeyCode::Char(letter) = key.code
            && !letter.is_ascii_lowercase()
            && self.choices.select_piece(&letter.to_string())
        {
            return;
        }
        match (key.code, direction_of(key.code)) {
            (_, Some(way)) if self.choices.is_steered() => self.make(self.choices.on_key(way)),
            (KeyCode::Tab | KeyCode::Down | KeyCode::Right, _) => self.choices.step(true),
            (KeyCode::BackTab | KeyCode::Up | KeyCode::Left, _) => self.choices.step(false),
            (KeyCode::Enter | KeyCode::Char(' '), _) => self.make(self.choices.selected()),
            (KeyCode::Char('u' | 'z') | KeyCode::Backspace, _) => {
                self.go_back_to(self.made.len().saturating_sub(1));
            }
            (KeyCode::Char('r'), _) => self.go_back_to(0),
            (KeyCode::Char('s'), _) => self.change_start(),
            (KeyCode::Char('h' | '?'), _) => {
                self.wants_hint = true;
                self.point_at_hint();
            }
            (KeyCode::Char(letter), _) => {
                _ = self
                    .choices
                    .select_piece(&letter.to_uppercase().to_string());
            }
            _ => {}
        }
    }

    /// Lets the game's clock tick if that is due, and says whether it did.
    pub(super) fn keep_time(&mut self) -> bool {
        let is_due = self
            .game
            .period()
            .is_some_and(|it| self.last_tick.elapsed() >= it);
        if !is_due || self.game.is_won() {
            return false;
        }
        self.last_tick = Instant::now();
        let has_ticked = self.game.tick();
        if has_ticked {
            let wants_hint = self.wants_hint;
            self.arrive(false);
            self.wants_hint = wants_hint;
        }
        has_ticked
    }

    /// Takes in what the coach has found, and says whether there was anything.
    pub(super) fn listen(&mut self) -> bool {
        let has_news = self.coach.listen();
        if has_news {
            if let (Outlook::Winnable { optimum, .. }, []) = (&self.coach.outlook, &self.made[..]) {
                self.optimum = *optimum;
            }
            self.point_at_hint();
        }
        has_news
    }

    fn make(&mut self, choice: Option<usize>) {
        if let Some(choice) = choice {
            let name = self.choices.names()[choice].clone();
            self.game.make(choice);
            let is_planned = self.coach.outlook.follow(self.choices.names(), choice);
            self.made.push(name);
            self.arrive(is_planned);
        }
    }

    fn go_back_to(&mut self, count: usize) {
        if count < self.made.len() {
            self.made.truncate(count);
            self.game.keep(count);
            self.arrive(false);
        }
    }

    fn change_start(&mut self) {
        let game = |start| Some((start, self.entry.case.game(start, seed(), &self.limits)?));
        if let Some(next) = game(self.start + 1).or_else(|| game(0).filter(|_| self.start > 0)) {
            (self.start, self.game) = next;
            (self.made, self.optimum) = Default::default();
            self.arrive(false);
        }
    }

    fn arrive(&mut self, is_planned: bool) {
        self.wants_hint = false;
        self.choices.offer(if self.is_won() {
            Vec::new()
        } else {
            self.game.moves()
        });
        if !is_planned {
            self.coach.consider(self.game.adviser());
        }
    }

    fn hint(&self) -> Option<usize> {
        self.coach.outlook.hint(self.choices.names())
    }

    fn point_at_hint(&mut self) {
        if let Some(choice) = self.hint().filter(|_| self.wants_hint) {
            self.choices.select(choice);
        }
    }

    /// Such as `12 moves, cost 3`.
    pub(super) fn score(&self) -> String {
        let moves = self.made.iter().flat_map(|name| name.lines()).count();
        format!("{}, cost {}", counted(moves, "move"), self.game.cost())
    }

    /// The whole screen. `place` says which level of how many this is.
    pub(super) fn text(&mut self, place: &str, columns: usize, rows: usize) -> String {
        let menu = self.menu(columns, (rows / 4).clamp(1, MOST_MENU_LINES));
        let frame = self.game.scene();
        // The menu's move is shown beside the board, as its name may say little.
        let preview = self
            .choices
            .selected()
            .filter(|_| !self.choices.is_steered())
            .map(|choice| {
                self.game.make(choice);
                let after = self.game.scene();
                self.game.keep(self.made.len());
                (
                    format!("after {}", shown(&self.choices.names()[choice])),
                    after,
                )
            });
        let room = (columns, rows.saturating_sub(OTHER_LINES + menu.len()));
        let preview = preview
            .as_ref()
            .map(|(heading, frame)| (heading.as_str(), frame));
        self.scenery.selected = self.choices.piece().map(str::to_owned);
        let board = self.scenery.draw_within(&frame, preview, room, palette());
        // A long path gives way to the score.
        let (label, score) = (self.entry.label(), format!("{place}: {}", self.score()));
        let excess = (label.chars().count() + score.len()).saturating_sub(columns);
        let heading: String = label.chars().skip(excess).chain(score.chars()).collect();
        let mut lines = vec![
            palette().heading(&printable(&heading)),
            String::new(),
            board,
        ];
        lines.extend(menu);
        lines.extend([palette().heading(&self.message()), self.keys()]);
        lines.join("\n")
    }

    /// The page of the menu that holds the cursor, and a blank line.
    fn menu(&self, columns: usize, most_lines: usize) -> Vec<String> {
        let (entries, cursor) = self.choices.menu();
        let entries: Vec<_> = entries.into_iter().map(shown).collect();
        let width = entries
            .iter()
            .map(|it| it.chars().count())
            .max()
            .unwrap_or(0);
        let abreast = (columns / (width + 3)).max(1);
        let height = entries.len().div_ceil(abreast).min(most_lines).max(1);
        let first = cursor / (height * abreast) * height * abreast;
        let mut lines = vec![String::new(); height.min(entries.len())];
        for (index, entry) in entries
            .iter()
            .enumerate()
            .skip(first)
            .take(height * abreast)
        {
            let text = if index == cursor {
                palette().heading(&format!("> {entry:width$} "))
            } else {
                format!("  {entry:width$} ")
            };
            lines[index % height] += &text;
        }
        if entries.len() > height * abreast {
            lines.push(format!("  ({} of {})", cursor + 1, entries.len()));
        }
        lines.extend((!lines.is_empty()).then(String::new));
        lines
    }

    fn message(&self) -> String {
        if let Some(fault) = self.fault() {
            return printable(&format!("The rules could not go on: {fault}.")).into_owned();
        } else if self.is_won() {
            return match self.optimum {
                Some(best) if best.is_close_to(self.game.cost()) => {
                    "Solved, at the optimum!".into()
                }
                Some(best) if best < self.game.cost() => format!("Solved! The optimum is {best}."),
                _ => "Solved!".into(),
            };
        }
        match (&self.coach.outlook, self.hint()) {
            (Outlook::Lost, _) if self.made.is_empty() => {
                "The level cannot be won from here.".into()
            }
            (Outlook::Lost, _) => "The level can no longer be won: undo or restart.".into(),
            _ if !self.wants_hint => String::new(),
            (Outlook::Failed(cause), _) => printable(&format!("No hint: {cause}.")).into_owned(),
            _ if self.coach.is_thinking() => "Hint: thinking...".into(),
            (Outlook::Winnable { plan, optimum }, Some(choice)) => {
                let name = &self.choices.names()[choice];
                let name = direction(name).map_or_else(|| shown(name), str::to_owned);
                let way = if optimum.is_some() {
                    "an optimal way"
                } else {
                    "a way"
                };
                format!(
                    "Hint: {name}, which begins {way} of {}.",
                    counted(plan.len(), "move")
                )
            }
            _ => "Hint: none was found within the limits.".into(),
        }
    }

    fn keys(&self) -> String {
        let names = self.choices.names().iter();
        let ways: Vec<_> = names
            .flat_map(|it| it.split(' '))
            .filter_map(direction)
            .collect();
        let keys = |part: &str, keys| {
            if ways.iter().any(|way| way.contains(part)) {
                keys
            } else {
                ""
            }
        };
        let moving = match (self.choices.is_steered(), self.choices.menu().0.is_empty()) {
            _ if self.is_won() => "",
            _ if self.choices.piece().is_some() => {
                "Tab or its letter a piece  arrows, Enter move  "
            }
            (true, true) => "arrows move  ",
            (true, false) => "arrows, Tab, Enter move  ",
            (false, _) => "arrows, Enter move  ",
        };
        let (aslant, floors) = (
            keys("-", "7 9 1 3 aslant  "),
            keys("stairs", "< > floors  "),
        );
        let has_starts = self.start > 0 || self.entry.case.has_start(1);
        let starts = if has_starts { "s start  " } else { "" };
        let others = format!("u undo  r restart  {starts}h hint  n next  p previous  q quit");
        let gap = if moving.len() + aslant.len() + floors.len() > 25 {
            "\n"
        } else {
            ""
        };
        [moving, aslant, floors, gap, &others].concat()
    }
}

/// The arrows, the digits as they lie on a keypad, and the keys that share their places there.
fn direction_of(key: KeyCode) -> Option<&'static str> {
    Some(match key {
        KeyCode::Up | KeyCode::Char('8') => "up",
        KeyCode::Right | KeyCode::Char('6') => "right",
        KeyCode::Down | KeyCode::Char('2') => "down",
        KeyCode::Left | KeyCode::Char('4') => "left",
        KeyCode::Home | KeyCode::Char('7') => "up-left",
        KeyCode::PageUp | KeyCode::Char('9') => "up-right",
        KeyCode::End | KeyCode::Char('1') => "down-left",
        KeyCode::PageDown | KeyCode::Char('3') => "down-right",
        KeyCode::Char('<') => "upstairs",
        KeyCode::Char('>') => "downstairs",
        _ => return None,
    })
}

/// Another for each game.
fn seed() -> u64 {
    RandomState::new().hash_one(())
}

fn shown(name: &str) -> String {
    truncated(&printable(&name.replace('\n', " ")), 36).into_owned()
}
