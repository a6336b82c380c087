//! One level in play: what each key does, and what the screen says.

use std::hash::{BuildHasher, RandomState};
use std::time::Instant;

use crossterm::event::KeyCode::{self, Char};
use statewalk::wording::{counted, truncated};
use statewalk_erased::{AnyCost, Choices, Entry, Game, Outlook, direction};
use statewalk_kit::printable;
use statewalk_views::text::Scenery;

use super::coach::Coach;
use crate::output::palette;

/// The lines of the screen beside the board and the menu.
const OTHER_LINES: usize = 8;
const MOST_MENU_LINES: usize = 6;

pub(super) struct Session {
    entry: &'static Entry,
    scenery: Scenery,
    pub(super) game: Game<'static>,
    last_tick: Instant,
    /// Which of the case's starts this is.
    start: usize,
    /// The names of the moves so far.
    made: Vec<String>,
    choices: Choices,
    coach: Coach,
    /// The optimum from the start, once it is known.
    optimum: Option<AnyCost>,
    wants_hint: bool,
}

impl Session {
    /// `None` if the case has no start.
    pub(super) fn new(entry: &'static Entry, coach: Coach) -> Option<Self> {
        let mut session = Self {
            entry,
            scenery: Scenery::of(entry),
            game: entry.case.game(0, seed(), &coach.limits)?,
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

    fn is_won(&self) -> bool {
        self.game.is_won() && self.game.fault().is_none()
    }

    pub(super) fn press(&mut self, key: KeyCode) {
        let choices = &mut self.choices;
        match (key, direction_of(key)) {
            (Char(it), _) if !it.is_ascii_lowercase() && choices.select_piece(&it.to_string()) => {}
            (_, Some(way)) if choices.is_steered() => self.make(self.choices.on_key(way)),
            (KeyCode::Tab | KeyCode::Down | KeyCode::Right, _) => choices.step(true),
            (KeyCode::BackTab | KeyCode::Up | KeyCode::Left, _) => choices.step(false),
            (KeyCode::Enter | Char(' '), _) => self.make(self.choices.selected()),
            (Char('u' | 'z') | KeyCode::Backspace, _) => self.undo(1),
            (Char('r'), _) => self.undo(self.made.len()),
            (Char('s'), _) => self.change_start(),
            (Char('h' | '?'), _) => {
                self.wants_hint = true;
                self.point_at_hint();
            }
            (Char(letter), _) => _ = choices.select_piece(&letter.to_uppercase().to_string()),
            _ => {}
        }
    }

    /// Lets the game's clock tick if that is due, and says whether anything changed.
    pub(super) fn keep_time(&mut self) -> bool {
        let is_due = (self.game.period()).is_some_and(|it| self.last_tick.elapsed() >= it);
        if !is_due || self.game.is_won() {
            return false;
        }
        self.last_tick = Instant::now();
        let (has_ticked, wants_hint) = (self.game.tick(), self.wants_hint);
        if has_ticked {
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

    fn undo(&mut self, count: usize) {
        if (1..=self.made.len()).contains(&count) {
            self.made.truncate(self.made.len() - count);
            self.game.keep(self.made.len());
            self.arrive(false);
        }
    }

    fn change_start(&mut self) {
        let (case, limits) = (&self.entry.case, &self.coach.limits);
        let game = |start| Some((start, case.game(start, seed(), limits)?));
        if let Some(next) = game(self.start + 1).or_else(|| game(0).filter(|_| self.start > 0)) {
            (self.start, self.game) = next;
            (self.made, self.optimum) = Default::default();
            self.arrive(false);
        }
    }

    fn arrive(&mut self, is_planned: bool) {
        self.wants_hint = false;
        let moves = (!self.is_won()).then(|| self.game.moves());
        self.choices.offer(moves.unwrap_or_default());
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
    fn score(&self) -> String {
        let moves = self.made.iter().flat_map(|name| name.lines()).count();
        format!("{}, cost {}", counted(moves, "move"), self.game.cost())
    }

    /// How the game ended, and its moves, if any was made.
    pub(super) fn summary(&self) -> Option<String> {
        let outcome = match self.game.fault() {
            Some(_) => "stopped",
            None if self.is_won() => "solved",
            None => "unfinished",
        };
        let moves = Some(self.made.join(" ").replace('\n', " ")).filter(|it| !it.is_empty())?;
        Some(format!("{outcome}: {}: ", self.score()) + &printable(&moves))
    }

    /// The whole screen. `place` says which level of how many this is.
    pub(super) fn text(&mut self, place: &str, columns: usize, rows: usize) -> String {
        let menu = self.menu(columns, (rows / 4).clamp(1, MOST_MENU_LINES));
        let (frame, mut preview) = (self.game.scene(), None);
        // The menu's move is shown beside the board, as its name may say little.
        if let (Some(choice), false) = (self.choices.selected(), self.choices.is_steered()) {
            let heading = format!("after {}", shown(&self.choices.names()[choice]));
            self.game.make(choice);
            preview = Some((heading, self.game.scene()));
            self.game.keep(self.made.len());
        }
        let room = (columns, rows.saturating_sub(OTHER_LINES + menu.len()));
        let preview = preview.as_ref().map(|it| (it.0.as_str(), &it.1));
        self.scenery.selected = self.choices.piece().map(str::to_owned);
        let board = self.scenery.draw_within(&frame, preview, room, palette());
        // A long path gives way to the score.
        let (label, score) = (self.entry.label(), format!("{place}: {}", self.score()));
        let excess = (label.chars().count() + score.len()).saturating_sub(columns);
        let heading: String = label.chars().skip(excess).chain(score.chars()).collect();
        let bold = |text: String| palette().heading(&printable(&text));
        let above = vec![bold(heading), String::new(), board];
        let below = vec![bold(self.message()), self.keys()];
        [above, menu, below].concat().join("\n")
    }

    /// The page of the menu that holds the cursor, and a blank line.
    fn menu(&self, columns: usize, most_lines: usize) -> Vec<String> {
        let (entries, cursor) = self.choices.menu();
        let entries: Vec<_> = entries.into_iter().map(shown).collect();
        let width = (entries.iter().map(|it| it.chars().count())).fold(0, usize::max);
        let abreast = (columns / (width + 3)).max(1);
        let height = entries.len().div_ceil(abreast).min(most_lines).max(1);
        let page = height * abreast;
        let mut lines = vec![String::new(); height.min(entries.len())];
        let numbered = entries.iter().enumerate();
        for (index, entry) in numbered.skip(cursor / page * page).take(page) {
            let text = if index == cursor {
                palette().heading(&format!("> {entry:width$} "))
            } else {
                format!("  {entry:width$} ")
            };
            lines[index % height] += &text;
        }
        if entries.len() > page {
            lines.push(format!("  ({} of {})", cursor + 1, entries.len()));
        }
        lines.extend((!lines.is_empty()).then(String::new));
        lines
    }

    fn message(&self) -> String {
        if let Some(fault) = self.game.fault() {
            return format!("The rules could not go on: {fault}.");
        } else if self.is_won() {
            return match (self.optimum, self.game.cost()) {
                (Some(best), cost) if best.is_close_to(cost) => "Solved, at the optimum!".into(),
                (Some(best), cost) if best < cost => format!("Solved! The optimum is {best}."),
                _ => "Solved!".into(),
            };
        }
        match (&self.coach.outlook, self.hint()) {
            (Outlook::Lost, _) if self.made.is_empty() => "The level cannot be won.".into(),
            (Outlook::Lost, _) => "The level can no longer be won: undo or restart.".into(),
            _ if !self.wants_hint => String::new(),
            (Outlook::Failed(cause), _) => format!("No hint: {cause}."),
            _ if self.coach.search.is_some() => "Hint: thinking...".into(),
            (Outlook::Winnable { plan, optimum }, Some(choice)) => {
                let (name, moves) = (&self.choices.names()[choice], counted(plan.len(), "move"));
                let name = direction(name).map_or_else(|| shown(name), str::to_owned);
                let way = optimum.map_or("a way", |_| "an optimal way");
                format!("Hint: {name}, which begins {way} of {moves}.")
            }
            _ => "Hint: none was found within the limits.".into(),
        }
    }

    fn keys(&self) -> String {
        let words = self.choices.names().iter().flat_map(|it| it.split(' '));
        let has = |part| (words.clone().filter_map(direction)).any(|way| way.contains(part));
        let moving = match (self.choices.piece(), self.choices.is_steered()) {
            _ if self.is_won() => "",
            (Some(_), _) => "Tab or its letter a piece  arrows, Enter move  ",
            (_, true) if self.choices.menu().0.is_empty() => "arrows move  ",
            (_, true) => "arrows, Tab, Enter move  ",
            (_, false) => "arrows, Enter move  ",
        };
        let aslant = if has("-") { "7 9 1 3 aslant  " } else { "" };
        let floors = if has("stairs") { "< > floors  " } else { "" };
        let has_starts = self.start > 0 || self.entry.case.has_start(1);
        let starts = if has_starts { "s start  " } else { "" };
        let moving = [moving, aslant, floors].concat();
        let gap = if moving.len() > 25 { "\n" } else { "" };
        format!("{moving}{gap}u undo  r restart  {starts}h hint  n next  p previous  q quit")
    }
}

/// The arrows, the digits as they lie on a keypad, and the keys that share their places there.
fn direction_of(key: KeyCode) -> Option<&'static str> {
    Some(match key {
        KeyCode::Up | Char('8') => "up",
        KeyCode::Right | Char('6') => "right",
        KeyCode::Down | Char('2') => "down",
        KeyCode::Left | Char('4') => "left",
        KeyCode::Home | Char('7') => "up-left",
        KeyCode::PageUp | Char('9') => "up-right",
        KeyCode::End | Char('1') => "down-left",
        KeyCode::PageDown | Char('3') => "down-right",
        Char('<') => "upstairs",
        Char('>') => "downstairs",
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
