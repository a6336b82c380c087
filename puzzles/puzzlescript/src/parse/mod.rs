//! Step 1: from text to a [`Source`] and its levels.

mod colors;
mod forks;
mod legend;
mod lines;
mod objects;
mod prelude;
mod rules;

use std::collections::BTreeSet;
use std::mem::take;
use std::sync::Arc;

use itertools::Itertools;
use statewalk_kit::Symbols;

use lines::Parser;

use crate::cell::{Cell, Condition};
use crate::compile::check;
use crate::diagnostic::{Diagnostic, Result, Spot, Word};
use crate::limits::level_excess;
use crate::source::{Commands, Source};

/// A game, the heading of its levels, and the rows of each. A mistake in one leaves the others whole.
type Script = (Source, Spot, Vec<Result<Vec<Word>>>);

/// The game, and the warnings up to its first mistake.
pub(crate) fn parse(text: &str, symbols: &Symbols) -> (Result<Script>, Vec<Diagnostic>) {
    let mut parser = Parser::new(text, symbols);
    (parser.script(), parser.warnings)
}

impl Parser<'_> {
    fn script(&mut self) -> Result<Script> {
        let (prelude, heading) = (self.prelude()?, self.heading.spot);
        self.objects(&prelude)?;
        for words in self.statements(&["="])? {
            self.define(&words)?;
        }
        let _sounds = self.section()?;
        self.layers()?;
        self.check_names(heading)?;

        let ((rules, loops), mut brackets) = (self.rules()?, 0);
        for rule in &rules {
            brackets += check(rule, &self.names, &mut self.size)? * rule.brackets.concat().len();
        }
        let says_win = rules.iter().any(|it| it.commands.contains(Commands::WIN));
        let conditions = self.conditions(says_win)?;
        let (heading, levels) = (self.heading.spot, self.levels(brackets + conditions.len())?);
        if levels.is_empty() {
            return Err(heading.says("the game has no levels"));
        }
        let source = Source {
            names: Arc::new(take(&mut self.names)),
            switches: prelude.switches,
            background: prelude.background,
            rules,
            loops,
            conditions,
        };
        Ok((source, heading, levels))
    }

    fn conditions(&mut self, says_win: bool) -> Result<Vec<Condition>> {
        let (heading, lines) = (self.heading.spot, self.statements(&[])?);
        if !lines.is_empty() {
            let conditions = lines.iter().map(|words| self.condition(words));
            return conditions.flatten_ok().collect();
        } else if !says_win {
            let cause =
                "there is no way to win: the game has no win condition, and no rule says win";
            self.warn(heading.says(cause));
        }
        // Only a command wins, so ask for the impossible: a cell with one of no objects.
        let (cell, must_match) = (Cell::test(vec![Vec::new()], Vec::new()), true);
        Ok(vec![Condition { cell, must_match }])
    }

    fn condition(&mut self, words: &[Word]) -> Result<Vec<Condition>> {
        const FORMS: &str = "is out of place; a win condition is like no X, some X, or all X on Y";
        let (names, quantifier) = (&self.names, words[0].text.as_str());
        let holding = |word| names.find(word).map(|it| names.holding(it));
        let (subject, ground) = match &words[1..] {
            _ if !["no", "some", "any", "all"].contains(&quantifier) => Err(words[0].says(FORMS))?,
            [_, on, ..] if on.text != "on" => Err(on.says(FORMS))?,
            [_, _, _, extra, ..] => Err(extra.says(FORMS))?,
            [] | [_, _] => Err(words[words.len() - 1].says("needs a name after it"))?,
            [subject] => (holding(subject)?, Vec::new()),
            [subject, _, ground] => (holding(subject)?, holding(ground)?),
        };
        let terms = subject.concat().len() * ground.concat().len().max(1);
        self.size.add_terms(terms, words[1].spot)?;
        let condition = |present, absent| Condition {
            cell: Cell::test(present, absent),
            must_match: ["some", "any"].contains(&quantifier),
        };
        if quantifier == "all" {
            // No subject may lack any part of the ground.
            let lacking = |part| condition(subject.clone(), part);
            return Ok(ground.into_iter().map(lacking).collect());
        }
        Ok(vec![condition([subject, ground].concat(), Vec::new())])
    }

    /// `brackets` counts those of all the copies of the rules.
    fn levels(&mut self, brackets: usize) -> Result<Vec<Result<Vec<Word>>>> {
        let mut rows = self.section()?;
        for row in &mut rows {
            match &row.split(&[])[..] {
                [first, _, ..] if forks::uses(first, forks::LEVELS) => {
                    return Err(first.says(forks::REFUSAL));
                }
                [first, _, ..] if forks::uses(first, forks::HARMLESS_IN_LEVELS) => row.text.clear(),
                [only] if only.text == "message" => row.text.clear(),
                _ => {}
            }
        }
        let glyphs = self.names.glyphs().into_keys().collect();
        let levels = rows.split(|row| row.text.is_empty());
        let levels = levels.filter(|rows| !rows.is_empty());
        Ok(levels.map(|it| self.level(it, &glyphs, brackets)).collect())
    }

    fn level(
        &mut self,
        rows: &[Word],
        glyphs: &BTreeSet<char>,
        brackets: usize,
    ) -> Result<Vec<Word>> {
        let width = rows[0].text.chars().count();
        let cells = width.saturating_mul(rows.len());
        if let Some(cause) = level_excess(cells, self.names.object_count, brackets) {
            return Err(rows[0].spot.says(cause));
        }
        if let Some(row) = rows.iter().find(|row| row.text.chars().count() != width) {
            let cause =
                "this row is not as wide as the level's first, and is cut or stretched to fit";
            self.warn(row.spot.says(cause));
        }
        for row in rows {
            let mut characters = row.text.char_indices().take(width);
            if let Some((at, glyph)) = characters.find(|(_, it)| !glyphs.contains(it)) {
                let (text, spot) = (glyph.to_string(), row.after(at).spot);
                let predicate = match self.names.get(&text) {
                    Some(_) => "is made with or, so it does not say which object is here",
                    None => "is not in the legend",
                };
                return Err(Word { text, spot }.says(predicate));
            }
        }
        Ok(rows.to_vec())
    }
}
