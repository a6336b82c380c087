//! The section RULES. It is as lenient as the editor.

use std::ops::Range;

use itertools::Itertools;
use statewalk_kit::Direction::{self, Down, Left, Right, Up};

use super::forks;
use super::lines::{Parser, TEXT_COMMANDS};
use crate::diagnostic::{Result, Word};
use crate::limits::MAX_RIGID_GROUPS;
use crate::moves::Move;
use crate::names::Kind;
use crate::source::{Commands, Prefix, Rule, Side, Term};

const ANY_DIRECTION: [Direction; 4] = [Up, Down, Left, Right];

/// The words of a bracket, from the `[` on and without the `]`.
type Bracket<'a> = Vec<&'a Word>;

/// The brackets on each side of the arrow, and the commands if there are any, be it only a sound.
type Body<'a> = ([Vec<Bracket<'a>>; 2], Option<Commands>);

impl Parser<'_> {
    /// The rules, and the lines of the loops.
    pub(super) fn rules(&mut self) -> Result<(Vec<Rule>, Vec<Range<usize>>)> {
        let (mut rules, mut loops, mut open_loop) = (Vec::<Rule>::new(), Vec::new(), None);
        for mut words in self.statements(&["[", "]", "|", "->"])? {
            let (first, mut rule) = (words[0].clone(), Rule::default());
            (rule.spot, rule.group) = (first.spot, first.spot.line);
            if first.text == "startloop" && words.len() == 1 {
                if open_loop.replace(first.clone()).is_some() {
                    return Err(first.says("is inside another loop; loops do not nest"));
                }
            } else if first.text == "endloop" && words.len() == 1 {
                let start = open_loop.take();
                let start = start.ok_or_else(|| first.says("has no startloop before it"))?;
                loops.push(start.spot.line..first.spot.line);
            } else {
                if first.text.starts_with('+') {
                    words[0] = first.after(1);
                    let last = rules.last().map(|rule| rule.group);
                    rule.group = last.ok_or(first.spot.says("+ has no rule before it to join"))?;
                }
                rules.extend(self.rule(rule, &words)?);
            }
        }
        if let Some(start) = open_loop {
            return Err(start.says("has no endloop after it"));
        }
        let rigid = rules.iter().filter(|rule| rule.is_rigid);
        if let Some(rule) = rigid.unique_by(|it| it.group).nth(MAX_RIGID_GROUPS) {
            return Err(rule.spot.says(format_args!(
                "this is over the limit of {MAX_RIGID_GROUPS} groups with a rigid rule"
            )));
        }
        Ok((rules, loops))
    }

    /// Fills in `rule`. `None` if it is dropped with a warning.
    fn rule(&mut self, mut rule: Rule, words: &[Word]) -> Result<Option<Rule>> {
        let body = words.iter().position(|word| word.text == "[");
        let (head, body) = words.split_at(body.unwrap_or(words.len()));
        parse_head(&mut rule, head)?;
        if !body.iter().any(|word| word.text == "->") {
            let cause = "a rule is like [ a | b ] -> [ c | d ], but this has no arrow";
            return Err(rule.spot.says(cause));
        }
        let Some(([left, right], commands)) = self.body(body)? else {
            let is_bare = |pair: &&[Word]| prefix(&pair[0].text).is_some() && pair[1].text == "]";
            return match body.windows(2).find(is_bare) {
                Some(pair) => Err(pair[0].says("needs a name after it")),
                None => Ok(None),
            };
        };
        rule.commands = commands.unwrap_or_default();
        rule.has_right_side = !right.is_empty() || commands.is_none();
        let right = if rule.has_right_side { &right } else { &left };
        if left.is_empty() {
            return Err(body[0].spot.says("this bracket is never closed"));
        } else if left.len() != right.len() {
            // A mistake in a cell may be the cause, and is an error.
            for (side, brackets) in [(Side::Left, &left), (Side::Right, right)] {
                for bracket in brackets {
                    self.bracket(&mut rule, bracket, side, 0)?;
                }
            }
            let cause =
                "this rule is ignored, as its sides differ in their number of whole brackets";
            self.warn(rule.spot.says(cause));
            return Ok(None);
        }
        let mut first = 0;
        for (left, right) in left.iter().zip(right) {
            let lengths = self.bracket(&mut rule, left, Side::Left, first)?;
            if lengths != self.bracket(&mut rule, right, Side::Right, first)? {
                return Err(right[0].spot.says(
                    "this bracket must have as many cells as its partner on the left, \
                     and any ellipsis in the same place",
                ));
            }
            first += lengths.iter().sum::<usize>();
            rule.brackets.push(lengths);
        }
        rule.terms.sort_by_key(|term| term.cell);
        Ok(Some(rule))
    }

    /// Sorts the words from the first bracket on. A last bracket that is never closed is left out.
    fn body<'a>(&mut self, words: &'a [Word]) -> Result<Option<Body<'a>>> {
        let (mut sides, mut side, mut commands) = ([Vec::new(), Vec::new()], 0, None);
        // The bracket that is open until the next `]`, and how many more have opened than closed.
        let (mut open, mut depth) = (None::<Bracket>, 0);
        for word in words {
            // A name comes before a command of the same spelling, wherever it stands.
            let (text, is_name) = (word.text.as_str(), self.names.get(&word.text).is_some());
            match (text, command(text), &mut open) {
                ("[", _, Some(it)) if !["[", "|"].contains(&it[it.len() - 1].text.as_str()) => {
                    return Err(word.says("is inside a bracket that is never closed"));
                }
                ("[", ..) => {
                    if depth > 0 {
                        self.warn(word.says("opens a bracket inside another"));
                    }
                    open.get_or_insert(vec![word]);
                    depth += 1;
                }
                ("]", ..) if depth == 0 => {
                    self.warn(word.says("closes no bracket, so the rule is ignored"));
                    return Ok(None);
                }
                ("]", ..) => {
                    sides[side].push(open.take().unwrap_or(vec![word]));
                    depth -= 1;
                }
                ("->", _, Some(_)) => self.warn(word.says("is ignored inside a bracket")),
                ("->", ..) if side == 1 => return Err(word.says("is a second arrow")),
                ("->", ..) => side = 1,
                (_, Some(command), open) if !is_name => {
                    if side == 0 {
                        return Err(word.says("is a command, which belongs after the arrow"));
                    } else if open.is_some() && !command.is_empty() {
                        self.warn(word.says("is a command, which belongs after the brackets"));
                    }
                    *commands.get_or_insert_default() |= command;
                }
                _ if !is_name && forks::uses(word, forks::RULES) => {
                    return Err(word.says(forks::REFUSAL));
                }
                (_, _, Some(bracket)) => bracket.push(word),
                (_, Some(_), _) => {
                    self.warn(
                        word.says("is ignored: the game has it as a name, so it is no command"),
                    );
                }
                _ if is_name || prefix(text).is_some() || ["|", "..."].contains(&text) => {
                    self.warn(word.says("is ignored outside a bracket"));
                }
                _ => return Err(word.says("is neither a bracket nor a command")),
            }
        }
        Ok(Some((sides, commands)))
    }

    /// Adds the terms of a bracket that begins with the cell numbered `cell`. Returns its entry for
    /// [`Rule::brackets`].
    fn bracket(
        &mut self,
        rule: &mut Rule,
        bracket: &Bracket,
        side: Side,
        mut cell: usize,
    ) -> Result<Vec<usize>> {
        let (mut lengths, mut start, spot) = (Vec::new(), cell, bracket[0].spot);
        for words in bracket[1..].split(|word| word.text == "|") {
            match words.iter().find(|word| word.text == "...") {
                Some(word) if words.len() > 1 => return Err(word.says("must be alone in its cell")),
                Some(_) => lengths.push(cell - std::mem::replace(&mut start, cell)),
                None => self.cell(rule, words, side, cell).map(|()| cell += 1)?,
            }
        }
        lengths.push(cell - start);
        match lengths[..] {
            [0, ..] | [.., 0] => Err(spot.says("a bracket cannot begin or end with an ellipsis")),
            [_, _, _, _, ..] => Err(spot.says("a bracket can have two ellipses at most")),
            _ => Ok(lengths),
        }
    }

    /// Adds a term for each name among `words`, or for each part of an aggregate.
    fn cell(&mut self, rule: &mut Rule, words: &[&Word], side: Side, cell: usize) -> Result<()> {
        let mut words = words.iter();
        while let Some(first) = words.next() {
            let (before, spot) = (prefix(&first.text), first.spot);
            let word = if before.is_some() {
                words.next()
            } else {
                Some(first)
            };
            let word = word.ok_or_else(|| first.says("needs a name after it"))?;
            if prefix(&word.text).is_some() {
                return Err(word.says(format_args!("follows {first}, which needs a name")));
            }
            let prefix = before.unwrap_or(Prefix::None);
            if prefix == Prefix::Random && side == Side::Left {
                return Err(first.says("belongs after the arrow"));
            } else if rule.is_late && !matches!(prefix, Prefix::None | Prefix::No | Prefix::Random)
            {
                return Err(first.says("is a movement, which a late rule cannot mention"));
            }
            let name = self.mention(word)?;
            let parts = match self.names[name].kind {
                Kind::Aggregate if prefix == Prefix::No => {
                    return Err(word.says("is made with and, so it cannot follow no"));
                }
                Kind::Aggregate => &self.names[name].members[..],
                Kind::Object | Kind::Property => &[name],
            };
            rule.terms.extend(parts.iter().map(|&name| Term {
                cell,
                side,
                prefix,
                name,
                spot,
            }));
        }
        Ok(())
    }
}

/// The words before the first bracket.
fn parse_head(rule: &mut Rule, words: &[Word]) -> Result<()> {
    for word in words {
        forks::refuse(word, forks::RULES)?;
        match word.text.as_str() {
            "up" => rule.directions.push(Up),
            "down" => rule.directions.push(Down),
            "left" => rule.directions.push(Left),
            "right" => rule.directions.push(Right),
            "horizontal" => rule.directions.extend([Left, Right]),
            "vertical" => rule.directions.extend([Up, Down]),
            "orthogonal" => rule.directions.extend(ANY_DIRECTION),
            "late" => rule.is_late = true,
            "rigid" => rule.is_rigid = true,
            "random" => rule.is_random = true,
            // What is left of a `+`.
            "" => {}
            _ => {
                let predicate =
                    "cannot begin a rule; +, a direction, late, rigid, random and [ can";
                return Err(word.says(predicate));
            }
        }
        if rule.is_late && rule.is_rigid {
            let cause = "a late rule cannot be rigid, as nothing moves after it";
            return Err(word.spot.says(cause));
        }
    }
    if rule.directions.is_empty() {
        rule.directions.extend(ANY_DIRECTION);
    }
    Ok(())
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
        "moving" => Prefix::OneOf(&Move::INPUTS),
        "orthogonal" => Prefix::OneOf(&Move::INPUTS[..4]),
        "horizontal" => Prefix::OneOf(&[Move::Left, Move::Right]),
        "vertical" => Prefix::OneOf(&[Move::Up, Move::Down]),
        "parallel" => Prefix::Along(true),
        "perpendicular" => Prefix::Along(false),
        _ => Prefix::Move(Move::INPUTS.into_iter().find(|it| it.name() == text)?),
    })
}

fn command(text: &str) -> Option<Commands> {
    let is_sound = |number: &str| number.parse::<u8>().is_ok_and(|number| number <= 10);
    if TEXT_COMMANDS.contains(&text) || text.strip_prefix("sfx").is_some_and(is_sound) {
        return Some(Commands::empty());
    }
    Commands::from_name(&text.to_ascii_uppercase())
}
