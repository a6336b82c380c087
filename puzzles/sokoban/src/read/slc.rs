//! Collections in XML: a `Level` element for each level, with an `L` for each row.

use std::mem::replace;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use statewalk_kit::{Input, Place};

use super::line::{Kind, Kinds};
use super::plan::Plan;
use super::rows::LONGEST_SIDE;
use super::{Result, Take};

const BEGINNINGS: &str = "<?xml,<!--,<!DOCTYPE,<SokobanLevels,<LevelCollection,<Level Id";

/// Elements whose text may hold diagrams.
const NOTES: [&str; 5] = ["description", "title", "comment", "note", "notes"];

pub(super) fn begins(line: &str) -> bool {
    let line = line.trim_start_matches(['\u{feff}', ' ', '\t']);
    BEGINNINGS.split(',').any(|mark| line.starts_with(mark))
}

/// Takes the encoding that an XML declaration names.
pub(super) fn declare(input: &mut Input) -> Result<()> {
    let mut is_xml = false;
    input.declare_encoding(|head| {
        // Without its NULs, UTF-16 is enough like ASCII.
        is_xml |= head.replace(['\0', '\u{fffd}'], "").lines().any(begins);
        match quick_xml::Reader::from_str(head.trim_start()).read_event() {
            Ok(Event::Decl(declaration)) => head.matches(&*declaration.encoding()?.ok()?).next(),
            _ => None,
        }
    })?;
    // A curly quote in a title must not become the quote that ends it.
    if is_xml {
        input.keep_symbols();
    }
    Ok(())
}

pub(super) fn levels(input: &mut Input, kinds: &Kinds, take: Take<'_>) -> Result<()> {
    input.load()?;
    let (input, xml) = (&*input, input.rest());
    let mut reader = quick_xml::Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    // Descriptions are often pasted in unescaped.
    reader.config_mut().allow_dangling_amp = true;
    // The elements that are open, in lower case.
    let mut open: Vec<(String, Place)> = Vec::new();
    let (mut level, mut next, mut passed) = (None::<Level>, input.place(), 0);
    loop {
        let (place, event) = (next, reader.read_event());
        let end = usize::try_from(reader.buffer_position()).unwrap_or(usize::MAX);
        next = place.after(xml.get(replace(&mut passed, end)..end).unwrap_or(""));
        let refuse = |cause: &str| Err(input.error(place, cause));
        let text = match event {
            Err(error) => return refuse(&format!("the XML is broken: {error}")),
            Ok(Event::Start(tag)) => {
                let name = tag.local_name().as_ref().to_ascii_lowercase();
                match (name.as_str(), &mut level) {
                    _ if tag.contains('<') => return refuse("this tag lacks a > or a quote"),
                    ("level", None) => level = Some(Level::new(&tag, place)),
                    ("level", Some(_)) => return refuse("the level above has no </Level>"),
                    ("l", None) => return refuse("this row is outside any <Level>"),
                    ("l", Some(level)) => level.begin_row(next),
                    _ => {}
                }
                open.push((name, place));
                continue;
            }
            Ok(Event::End(_)) => {
                let is_level = open.pop().is_some_and(|(name, _)| name == "level");
                if let Some(level) = level.take_if(|_| is_level) {
                    take(input, level.title.clone(), level.plan(input, kinds))?;
                }
                continue;
            }
            Ok(Event::Eof) => {
                return open.pop().map_or(Ok(()), |(_, place)| {
                    Err(input.error(place, "the file ends inside this element"))
                });
            }
            Ok(Event::GeneralRef(name)) => unescaped(&format!("&{};", &*name)),
            Ok(Event::Text(text)) => text.to_string(),
            Ok(Event::CData(text)) => text.to_string(),
            Ok(_) => continue,
        };
        let element = open.last().map_or("", |(name, _)| name.as_str());
        let kind = |line: &str| kinds.classify(line.to_owned(), place).kind;
        let is_row = |line| matches!(kind(line), Kind::Row | Kind::Doubt);
        let is_lost = element != "l" && !NOTES.contains(&element) && text.lines().any(is_row);
        // The text may begin with the end of the line before it.
        let place = place.after(&text[..text.len() - text.trim_start().len()]);
        match &mut level {
            Some(Level { rows, .. }) if element == "l" => {
                rows.last_mut().into_iter().for_each(|it| it.0 += &text);
            }
            Some(level) if is_lost => _ = level.lost_row.get_or_insert(place),
            None if is_lost => return Err(input.error(place, LOST_ROW)),
            _ => {}
        }
    }
}

const LOST_ROW: &str = "this text could be a row; put it between <L> and </L>, or remove it";

struct Level {
    place: Place,
    title: String,
    width: Option<u32>,
    height: Option<u32>,
    rows: Vec<(String, Place)>,
    /// Text in it that looks like a row, and is in no `L`.
    lost_row: Option<Place>,
}

impl Level {
    fn new(tag: &BytesStart<'_>, place: Place) -> Self {
        let attribute = |name| {
            let mut attributes = tag.attributes().flatten();
            let found = attributes.find(|it| it.key.as_ref().eq_ignore_ascii_case(name));
            found.map_or_else(String::new, |it| unescaped(it.value.trim()))
        };
        Self {
            place,
            title: attribute("id"),
            width: attribute("width").parse().ok(),
            height: attribute("height").parse().ok(),
            rows: Vec::new(),
            lost_row: None,
        }
    }

    fn begin_row(&mut self, place: Place) {
        // One row too many is enough to refuse the level.
        self.rows.truncate(LONGEST_SIDE);
        self.rows.push((String::new(), place));
    }

    fn plan(self, input: &Input, kinds: &Kinds) -> Result<Plan> {
        if let Some(place) = self.lost_row {
            return Err(input.error(place, LOST_ROW));
        } else if self.rows.is_empty() {
            return Err(input.error(self.place, "this level has no rows (<L>)"));
        }
        let lines = self.rows.into_iter();
        let lines: Vec<_> = lines.map(|(row, at)| kinds.classify(row, at)).collect();
        let plan = Plan::read(input, &lines)?;
        let (rows, columns) = (plan.squares.rows(), plan.squares.columns());
        // Spaces at the end of a row may count towards the width.
        let is_padded = |width| lines.iter().any(|it| it.row.len() == width as usize);
        if self.height.is_some_and(|height| height != rows)
            || (self.width).is_some_and(|width| width != columns && !is_padded(width))
        {
            let cause = format!(
                "this level has {rows} rows of {columns}, which its Height and Width contradict; mend the rows, or those"
            );
            return Err(input.error(self.place, cause));
        }
        Ok(plan)
    }
}

/// An entity that XML does not know, or a bare `&`, stays as it is written.
fn unescaped(text: &str) -> String {
    let piece = |piece: &str| {
        let (plain, entity) = piece.split_at(piece.rfind('&').unwrap_or(0));
        plain.to_owned() + &unescape(entity).unwrap_or(entity.into())
    };
    text.split_inclusive(';').map(piece).collect()
}
