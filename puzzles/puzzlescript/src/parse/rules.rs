//! The section RULES.

use std::collections::HashSet;
use std::mem::take;

use statewalk_kit::Direction::{self, Down, Left, Right, Up};

use super::forks;
use super::lines::{Line, TEXT_COMMANDS};
use crate::diagnostic::{Diagnostic, Result, Spot, Warnings};
use crate::moves::Move;
use crate::syntax::{Commands, Head, Loop, MoveSet, Prefix, Rule, Side, Term, Word};

const ANY_DIRECTION: [Direction; 4] = [Up, Down, Left, Right];

/// The rules and the lines of the loops. What a word means depends on the game's `names`.
pub(super) fn parse(
    lines: &[Line],
    names: &HashSet<&str>,
    warnings: &mut Warnings,
) -> Result<(Vec<Rule<Word>>, Vec<Loop>)> {
    let (mut rules, mut loops) = (Vec::<Rule<Word>>::new(), Vec::new());
    let mut open_loop = None::<Word>;
    for line in lines {
        let mut words = line.words(&["[", "]", "|", "->"]);
        let Some(first) = words.first().cloned() else {
            continue;
        };
        if first.text == "startloop" && words.len() == 1 {
            if open_loop.replace(first.clone()).is_some() {
                return Err(first.says("is inside another loop; loops do not nest"));
            }
        } else if first.text == "endloop" && words.len() == 1 {
            let start = open_loop.take();
            let start = start.ok_or_else(|| first.says("has no startloop before it"))?;
            loops.push(start.spot.line..first.spot.line);
        } else {
            let mut group = first.spot.line;
            if first.text.starts_with('+') {
                words[0] = first.after(1);
                words.retain(|word| !word.text.is_empty());
                let last = rules.last().map(|rule| rule.head.group);
                group = last.ok_or_else(|| first.spot.says("+ has no rule before it to join"))?;
            }
            rules.extend(rule(&words, first.spot, group, names, warnings)?);
        }
    }
    match open_loop {
        Some(start) => Err(start.says("has no endloop after it")),
        None => Ok((rules, loops)),
    }
}

/// `None` if the rule is dropped with a warning.
fn rule(
    words: &[Word],
    spot: Spot,
    group: usize,
    names: &HashSet<&str>,
    warnings: &mut Warnings,
) -> Result<Option<Rule<Word>>> {
    let body = words.iter().position(|word| word.text == "[");
    let (head, body) = words.split_at(body.unwrap_or(words.len()));
    let mut head = parse_head(head, spot, group)?;
    if !body.iter().any(|word| word.text == "->") {
        return Err(spot.says("a rule is like [ a | b ] -> [ c | d ], but this has no arrow"));
    }
    let mut parser = BodyParser {
        is_late: head.is_late,
        ..BodyParser::default()
    };
    for word in body {
        if word.text == "]" && parser.depth == 0 {
            warnings.push(word.says("closes no bracket, so the rule is ignored"));
            return Ok(None);
        }
        parser.take(word, names, warnings)?;
    }
    let ([mut left, mut right], commands) = (parser.sides, parser.commands);
    head.commands = commands.unwrap_or_default();
    if left.brackets.is_empty() {
        return Err(body[0].spot.says("this bracket is never closed"));
    }
    if right.brackets.is_empty() && commands.is_some() {
        right.terms.clone_from(&left.terms);
        right.terms.iter_mut().for_each(|it| it.side = Side::Right);
        head.has_right_side = false;
    } else if right.brackets.len() != left.brackets.len() {
        let cause = "this rule is ignored, as its sides differ in their number of whole brackets";
        warnings.push(spot.says(cause));
        return Ok(None);
    }
    for ((_, before), (spot, after)) in left.brackets.iter().zip(&right.brackets) {
        if before != after {
            return Err(spot.says(
                "this bracket must have as many cells as its partner on the left, \
                 and any ellipsis in the same place",
            ));
        }
    }
    head.brackets = left.brackets.into_iter().map(|(_, it)| it).collect();
    let (mut terms, cells) = (take(&mut left.terms), head.brackets.iter().flatten().sum());
    terms.extend(right.terms);
    // Those of a last bracket that is never closed.
    terms.retain(|term| term.cell < cells);
    terms.sort_by_key(|term| term.cell);
    Ok(Some(Rule { head, terms }))
}

/// The words before the first bracket.
fn parse_head(words: &[Word], spot: Spot, group: usize) -> Result<Head> {
    let mut head = Head {
        spot,
        group,
        directions: Vec::new(),
        is_late: false,
        is_rigid: false,
        is_random: false,
        has_right_side: true,
        brackets: Vec::new(),
        commands: Commands::NONE,
    };
    for word in words {
        match word.text.as_str() {
            "up" => head.directions.push(Up),
            "down" => head.directions.push(Down),
            "left" => head.directions.push(Left),
            "right" => head.directions.push(Right),
            "horizontal" => head.directions.extend([Left, Right]),
            "vertical" => head.directions.extend([Up, Down]),
            "orthogonal" => head.directions.extend(ANY_DIRECTION),
            "late" => head.is_late = true,
            "rigid" => head.is_rigid = true,
            "random" => head.is_random = true,
            _ => {
                let predicate =
                    "cannot begin a rule; +, a direction, late, rigid, random and [ can";
                return Err(refuse(word, predicate));
            }
        }
        if head.is_late && head.is_rigid {
            return Err(word
                .spot
                .says("a late rule cannot be rigid, as nothing moves after it"));
        }
    }
    if head.directions.is_empty() {
        head.directions.extend(ANY_DIRECTION);
    }
    Ok(head)
}

/// An error for `word`, which says so if it is a fork's.
fn refuse(word: &Word, predicate: &str) -> Diagnostic {
    if forks::uses(word, forks::RULES) {
        forks::refuse(word)
    } else {
        word.says(predicate)
    }
}

fn prefix(text: &str) -> Option<Prefix> {
    Some(match text {
        "no" => Prefix::No,
        "random" => Prefix::Random,
        "randomdir" => Prefix::RandomDirection,
        "stationary" => Prefix::Stationary,
        ">" => Prefix::Relative(0),
        "v" => Prefix::Relative(1),
        "<" => Prefix::Relative(2),
        "^" => Prefix::Relative(3),
        "moving" => Prefix::OneOf(MoveSet::Moving),
        "orthogonal" => Prefix::OneOf(MoveSet::Orthogonal),
        "horizontal" => Prefix::OneOf(MoveSet::Horizontal),
        "vertical" => Prefix::OneOf(MoveSet::Vertical),
        "parallel" => Prefix::OneOf(MoveSet::Parallel),
        "perpendicular" => Prefix::OneOf(MoveSet::Perpendicular),
        _ => Prefix::Move(Move::INPUTS.into_iter().find(|it| it.name() == text)?),
    })
}

fn command(text: &str) -> Option<Commands> {
    let is_sound = |number: &str| number.parse::<u8>().is_ok_and(|number| number <= 10);
    Some(match text {
        "again" => Commands::AGAIN,
        "cancel" => Commands::CANCEL,
        "checkpoint" => Commands::CHECKPOINT,
        "restart" => Commands::RESTART,
        "win" => Commands::WIN,
        _ if TEXT_COMMANDS.contains(&text) => Commands::NONE,
        _ if text.strip_prefix("sfx").is_some_and(is_sound) => Commands::NONE,
        _ => return None,
    })
}

/// What stands on one side of the arrow.
#[derive(Default)]
struct Cells {
    /// Where each opens, and its entry for [`Head::brackets`].
    brackets: Vec<(Spot, Vec<usize>)>,
    terms: Vec<Term<Word>>,
    count: usize,
}

/// Reads a rule from its first bracket on, word by word, and is as lenient as the editor.
#[derive(Default)]
struct BodyParser {
    is_late: bool,
    sides: [Cells; 2],
    is_after_arrow: bool,
    /// `Some` if there is any command, be it only a sound.
    commands: Option<Commands>,
    /// How many more brackets have opened than closed.
    depth: usize,
    /// Where the bracket opened, until the first `]`.
    opened: Option<Spot>,
    /// The bracket's segments before an ellipsis, and the cells since.
    lengths: Vec<usize>,
    length: usize,
    /// What the present cell has so far.
    names: usize,
    ellipsis: Option<Word>,
    prefix: Option<(Word, Prefix)>,
}

impl BodyParser {
    fn take(&mut self, word: &Word, names: &HashSet<&str>, warnings: &mut Warnings) -> Result<()> {
        let (text, is_inside) = (word.text.as_str(), self.opened.is_some());
        // A name comes before a command of the same spelling, wherever it stands.
        let command = command(text).filter(|_| !names.contains(text));
        match (text, prefix(text), command) {
            ("[", ..) => self.open(word, warnings)?,
            ("]", ..) => self.close(word)?,
            ("->", ..) if is_inside => warnings.push(word.says("is ignored inside a bracket")),
            ("->", ..) if self.is_after_arrow => return Err(word.says("is a second arrow")),
            ("->", ..) => self.is_after_arrow = true,
            (_, _, Some(command)) => self.add_command(word, command, warnings)?,
            ("|", ..) if is_inside => self.end_cell()?,
            ("...", ..) if is_inside && self.ellipsis.is_none() => {
                self.ellipsis = Some(word.clone());
            }
            (_, Some(prefix), _) if is_inside => self.add_prefix(word, prefix)?,
            _ if is_inside && (names.contains(text) || !forks::uses(word, forks::RULES)) => {
                self.add_name(word);
            }
            ("|" | "...", ..) | (_, Some(_), _) => warnings.push(outside(word)),
            _ if names.contains(text) => warnings.push(outside(word)),
            _ => return Err(refuse(word, "is neither a bracket nor a command")),
        }
        Ok(())
    }

    fn side(&mut self) -> &mut Cells {
        &mut self.sides[usize::from(self.is_after_arrow)]
    }

    fn open(&mut self, word: &Word, warnings: &mut Warnings) -> Result<()> {
        if self.names > 0 || self.prefix.is_some() || self.ellipsis.is_some() {
            return Err(word.says("is inside a bracket that is never closed"));
        }
        if self.depth > 0 {
            warnings.push(word.says("opens a bracket inside another"));
        }
        self.depth += 1;
        self.opened.get_or_insert(word.spot);
        Ok(())
    }

    fn close(&mut self, word: &Word) -> Result<()> {
        self.end_cell()?;
        self.depth -= 1;
        let (spot, mut lengths) = (
            self.opened.take().unwrap_or(word.spot),
            take(&mut self.lengths),
        );
        lengths.push(take(&mut self.length));
        if lengths.first() == Some(&0) || lengths.last() == Some(&0) {
            return Err(spot.says("a bracket cannot begin or end with an ellipsis"));
        }
        if lengths.len() > 3 {
            return Err(spot.says("a bracket can have two ellipses at most"));
        }
        self.side().brackets.push((spot, lengths));
        Ok(())
    }

    fn end_cell(&mut self) -> Result<()> {
        if let Some((word, _)) = &self.prefix {
            return Err(word.says("needs a name after it"));
        }
        match (self.ellipsis.take(), take(&mut self.names)) {
            (Some(word), 1..) => return Err(word.says("must be alone in its cell")),
            (Some(_), 0) => self.lengths.push(take(&mut self.length)),
            (None, _) => {
                self.length += 1;
                self.side().count += 1;
            }
        }
        Ok(())
    }

    fn add_prefix(&mut self, word: &Word, prefix: Prefix) -> Result<()> {
        if let Some((earlier, _)) = self.prefix.replace((word.clone(), prefix)) {
            return Err(word.says(format_args!("follows {earlier}, which needs a name")));
        }
        match prefix {
            Prefix::Random if !self.is_after_arrow => Err(word.says("belongs after the arrow")),
            Prefix::No | Prefix::Random => Ok(()),
            _ if self.is_late => Err(word.says("is a movement, which a late rule cannot mention")),
            _ => Ok(()),
        }
    }

    fn add_name(&mut self, word: &Word) {
        let prefixed = self.prefix.take().map(|(it, prefix)| (it.spot, prefix));
        let (spot, prefix) = prefixed.unwrap_or((word.spot, Prefix::None));
        let term = Term {
            cell: self.side().count,
            side: [Side::Left, Side::Right][usize::from(self.is_after_arrow)],
            prefix,
            name: word.clone(),
            spot,
        };
        self.side().terms.push(term);
        self.names += 1;
    }

    fn add_command(
        &mut self,
        word: &Word,
        command: Commands,
        warnings: &mut Warnings,
    ) -> Result<()> {
        if !self.is_after_arrow {
            return Err(word.says("is a command, which belongs after the arrow"));
        }
        if self.opened.is_some() && command != Commands::NONE {
            warnings.push(word.says("is a command, which belongs after the brackets"));
        }
        *self.commands.get_or_insert_default() |= command;
        Ok(())
    }
}

fn outside(word: &Word) -> Diagnostic {
    match command(&word.text) {
        Some(_) => word.says("is ignored: the game has it as a name, so it is no command"),
        None => word.says("is ignored outside a bracket"),
    }
}
