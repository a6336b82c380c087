//! Step 1: from text to a [`Script`].

mod colors;
mod forks;
mod lines;
mod objects;
mod prelude;
mod rules;

use std::collections::HashSet;

use statewalk_kit::Symbols;

use lines::{Line, Sections, TEXT_COMMANDS};

use crate::diagnostic::{Result, Warnings};
use crate::syntax::{Condition, Definition, Kind, Quantifier, Script, Section, Word};

pub(crate) fn parse(text: &str, symbols: &Symbols, warnings: &mut Warnings) -> Result<Script> {
    let mut sections = Sections::new(text, symbols);
    let prelude = prelude::parse(&sections.lines_to_heading(warnings)?, warnings)?;

    let Section { heading, entries } = sections.next(warnings)?;
    let entries = objects::parse(&entries, &prelude, warnings)?;
    let objects = Section { heading, entries };

    let legend = each_line(&sections.next(warnings)?.entries, &["="], definition)?;
    let _sounds = sections.next(warnings)?;
    let layers = each_line(&sections.next(warnings)?.entries, &[","], |it| {
        Ok(layer(it))
    })?;

    let names = objects.entries.iter();
    let names = names.flat_map(|object| object.synonyms.iter().chain([&object.name]));
    let names = names.chain(legend.iter().map(|definition| &definition.name));
    let names: HashSet<&str> = names.map(|name| name.text.as_str()).collect();
    let commands = TEXT_COMMANDS.into_iter();
    sections.text_commands = commands.filter(|it| !names.contains(it)).collect();
    let (rules, loops) = rules::parse(&sections.next(warnings)?.entries, &names, warnings)?;

    let Section { heading, entries } = sections.next(warnings)?;
    let entries = each_line(&entries, &[], condition)?;
    let conditions = Section { heading, entries };

    let levels = levels(&sections.next(warnings)?)?;
    Ok(Script {
        switches: prelude.switches,
        background_color: prelude.background,
        objects,
        legend,
        layers,
        rules,
        loops,
        conditions,
        levels,
    })
}

/// Parses the words of each line that has any.
fn each_line<T>(lines: &[Line], marks: &[&str], parse: fn(&[Word]) -> Result<T>) -> Result<Vec<T>> {
    let lines = lines.iter().filter(|line| !line.is_blank());
    let parse_line = |line: &Line| {
        let words = line.words(marks);
        match words.iter().find(|word| word.text == "//") {
            Some(comment) => Err(forks::refuse(comment)),
            None => parse(&words),
        }
    };
    lines.map(parse_line).collect()
}

fn definition(words: &[Word]) -> Result<Definition> {
    const FORMS: &str = "a line of the legend is like a = b, a = b and c, or a = b or c";
    let (name, first, rest) = match words {
        [name, equals, first, rest @ ..] if equals.text == "=" && name.text != "=" => {
            (name.clone(), first, rest)
        }
        _ => return Err(words[0].spot.says(FORMS)),
    };
    let (mut kind, mut members) = (None, vec![first.clone()]);
    for pair in rest.chunks(2) {
        let joined = match pair[0].text.as_str() {
            "and" => Kind::Aggregate,
            "or" => Kind::Property,
            _ => return Err(pair[0].says(format_args!("is out of place; {FORMS}"))),
        };
        if *kind.get_or_insert(joined) != joined {
            return Err(pair[0]
                .spot
                .says("a line of the legend cannot mix and with or"));
        }
        let member = pair
            .get(1)
            .ok_or_else(|| pair[0].says("needs a name after it"))?;
        members.push(member.clone());
    }
    Ok(Definition {
        name,
        kind,
        members,
    })
}

fn layer(words: &[Word]) -> Vec<Word> {
    if words[0].text.starts_with("--") {
        // The forks divide the layers like this, for drawing.
        return Vec::new();
    }
    words.iter().filter(|it| it.text != ",").cloned().collect()
}

fn condition(words: &[Word]) -> Result<Condition<Word>> {
    const FORMS: &str = "a win condition is like no X, some X, or all X on Y";
    let misplaced = |word: &Word| word.says(format_args!("is out of place; {FORMS}"));
    let quantifier = match words[0].text.as_str() {
        "no" => Quantifier::No,
        "some" | "any" => Quantifier::Some,
        "all" => Quantifier::All,
        _ => return Err(misplaced(&words[0])),
    };
    let (subject, ground) = match &words[1..] {
        [_, on, ..] if on.text != "on" => return Err(misplaced(on)),
        [_, _, _, extra, ..] => return Err(misplaced(extra)),
        [] | [_, _] => return Err(words[words.len() - 1].says("needs a name after it")),
        [subject] => (subject.clone(), None),
        [subject, _, ground] => (subject.clone(), Some(ground.clone())),
    };
    Ok(Condition {
        quantifier,
        subject,
        ground,
    })
}

fn levels(section: &Section<Line>) -> Result<Section<Vec<Word>>> {
    let row = |line: &Line| match line.words(&[]).as_slice() {
        [first, _, ..] if forks::uses(first, forks::LEVELS) => Err(forks::refuse(first)),
        [first, _, ..] if forks::uses(first, forks::HARMLESS_IN_LEVELS) => {
            Ok(first.after(first.text.len()))
        }
        [only] if only.text == "message" => Ok(only.after(only.text.len())),
        _ => Ok(line.trimmed()),
    };
    let rows: Vec<Word> = section.entries.iter().map(row).collect::<Result<_>>()?;
    let levels = rows.split(|row| row.text.is_empty());
    let levels: Vec<_> = levels
        .filter(|it| !it.is_empty())
        .map(<[_]>::to_vec)
        .collect();
    if levels.is_empty() {
        return Err(section.heading.says("the game has no levels"));
    }
    Ok(Section {
        heading: section.heading,
        entries: levels,
    })
}
