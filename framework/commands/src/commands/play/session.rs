//! One level in play: what each key does, and what the screen says.

use crossterm::event::{KeyCode, KeyEvent};
use statewalk::wording::{counted, truncated};
use statewalk_erased::{AnyCost, Entry, Game};
use statewalk_kit::{Direction, printable};
use statewalk_views::text::Scenery;

use super::choices::Choices;
use super::coach::{Coach, Outlook, begins_with};
use crate::running::pictures::palette;

/// The lines of the screen beside the board and the menu.
const OTHER_LINES: usize = 7;
const MOST_MENU_LINES: usize = 6;

pub(super) struct Session<'scope, 'env> {
    entry: &'env Entry,
    scenery: Scenery,
    game: Box<dyn Game<'env> + 'env>,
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
    pub(super) fn new(entry: &'env Entry, coach: Coach<'scope, 'env>) -> Option<Self> {
        let mut session = Self {
            entry,
            scenery: Scenery::of(entry),
            game: entry.case.game(0)?,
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
        self.game.is_won()
    }

    pub(super) fn press(&mut self, key: KeyEvent) {
        let arrow = match key.code {
            KeyCode::Up => Some(Direction::Up),
            KeyCode::Right => Some(Direction::Right),
            KeyCode::Down => Some(Direction::Down),
            KeyCode::Left => Some(Direction::Left),
            _ => None,
        };
        match (key.code, arrow) {
            (_, Some(way)) if self.choices.is_steered => self.make(self.choices.on_arrow(way)),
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
            _ => {}
        }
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
            let name = self.choices.names[choice].clone();
            self.game.make(choice);
            // Where moves share a name, the plan may have meant another.
            let is_plain = self.choices.names.iter().filter(|it| **it == name).count() == 1;
            let is_planned = is_plain && self.coach.foresaw(&name);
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
        let game = |start| Some((start, self.entry.case.game(start)?));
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
        let Outlook::Winnable { plan, .. } = &self.coach.outlook else {
            return None;
        };
        self.choices
            .names
            .iter()
            .position(|name| begins_with(plan, name))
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
        let frame = self.game.frame();
        // The menu's move is shown beside the board, as its name may say little.
        let preview = self
            .choices
            .selected()
            .filter(|_| !self.choices.is_steered)
            .map(|choice| {
                self.game.make(choice);
                let after = self.game.frame();
                self.game.keep(self.made.len());
                (
                    format!("after {}", shown(&self.choices.names[choice])),
                    after,
                )
            });
        let room = (columns, rows.saturating_sub(OTHER_LINES + menu.len()));
        let preview = preview
            .as_ref()
            .map(|(heading, frame)| (heading.as_str(), frame));
        let board = self.scenery.draw_within(&frame, preview, room, palette());
        let heading = format!("{}{place}: {}", self.entry.label(), self.score());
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
        let Choices {
            names,
            menu,
            cursor,
            ..
        } = &self.choices;
        let entries: Vec<_> = menu.iter().map(|&choice| shown(&names[choice])).collect();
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
            let text = if index == *cursor {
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
        if self.is_won() {
            return match self.optimum {
                Some(best) if best.is_close_to(self.game.cost()) => {
                    "Solved, at the optimum!".into()
                }
                Some(best) => format!("Solved! The optimum is {best}."),
                None => "Solved!".into(),
            };
        }
        match (&self.coach.outlook, self.hint()) {
            (Outlook::Lost, _) if self.made.is_empty() => {
                "The level cannot be won from here.".into()
            }
            (Outlook::Lost, _) => "The level can no longer be won: undo or restart.".into(),
            _ if !self.wants_hint => String::new(),
            (Outlook::Thinking, _) => "Hint: thinking...".into(),
            (Outlook::Winnable { plan, optimum }, Some(choice)) => {
                let arrow = self
                    .choices
                    .arrow_of(choice)
                    .map(|way| way.name().to_owned());
                let name = arrow.unwrap_or_else(|| shown(&self.choices.names[choice]));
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
        let moving = match (self.choices.is_steered, self.choices.menu.is_empty()) {
            _ if self.is_won() => "",
            (true, true) => "arrows move  ",
            (true, false) => "arrows, Tab, Enter move  ",
            (false, _) => "arrows, Enter move  ",
        };
        let has_starts = self.start > 0 || self.entry.case.game(1).is_some();
        let starts = if has_starts { "s start  " } else { "" };
        format!("{moving}u undo  r restart  {starts}h hint  n next  p previous  q quit")
    }
}

fn shown(name: &str) -> String {
    truncated(&printable(&name.replace('\n', " ")), 36).into_owned()
}
