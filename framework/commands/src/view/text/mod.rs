//! `--show`: a case drawn in characters. Colour only ever repeats what the characters say.

mod maze;
mod panel;

use anstyle::{AnsiColor, Style};
use panel::{Panel, side_by_side};
use statewalk_kit::erased::{Frame, Stage, Walk};
use statewalk_kit::{Position, Role};
use unicode_width::UnicodeWidthStr;

use super::plan::{Kind, Plan};
use super::route::{Still, stills, stretches};
use super::{Story, brief};
use crate::terminal::{HEADING, styled};
use crate::wording::counted;

/// The columns that panels are packed into. A single map may be wider.
const WIDTH: usize = 80;
/// The most squares along a map's side.
const SIDE: u32 = 50;
const MOST_FRAMES: usize = 100;
const MOST_STRETCHES: usize = 240;

const FAINT: Style = AnsiColor::BrightBlack.on_default();

/// The picture of one case, and a blank line.
pub(super) fn draw(story: &Story<'_>) -> String {
    let (take, walk) = (story.take, story.walk());
    let mut heading = format!("{}: {}", take.title(), take.verdict());
    if let Some(walk) = walk {
        let moves = counted(walk.moves.len() as u64, "move");
        heading = format!("{heading}; {}: {moves}", story.route_name());
    }
    let mut parts = vec![paint(&heading, HEADING) + "\n"];
    match &story.stage {
        Some(stage) if story.has_pieces() => parts.push(film(story, stage)),
        Some(stage) => parts.push(maze::draw(story, stage)),
        None => {}
    }
    parts.extend(walk.map(|walk| moves(walk, story.stage.is_some() && story.has_pieces())));
    parts.retain(|part| !part.is_empty());
    parts.join("\n") + "\n"
}

fn paint(text: &str, style: Style) -> String {
    let style = styled(style);
    format!("{style}{text}{style:#}")
}

fn style_of(role: Role, tone: usize) -> Style {
    let tones = [
        AnsiColor::Yellow,
        AnsiColor::Magenta,
        AnsiColor::Cyan,
        AnsiColor::Blue,
    ];
    match role {
        Role::Wall | Role::Floor => FAINT,
        Role::Start | Role::Goal => AnsiColor::Green.on_default().bold(),
        _ => tones[tone % tones.len()].on_default(),
    }
}

/// A kind of cell, `width` columns wide.
fn square(kind: &Kind, width: usize) -> String {
    let text = match kind.role {
        Role::Wall => "█".repeat(width),
        Role::Floor => padded("·", width),
        _ => padded(&kind.label, width),
    };
    paint(&text, style_of(kind.role, kind.tone))
}

/// `text` in exactly `width` columns, or a stand-in if it needs more.
fn padded(text: &str, width: usize) -> String {
    match width.checked_sub(text.width()) {
        Some(spare) => format!("{text}{:spare$}", ""),
        None => padded("?", width),
    }
}

/// Each kind of `plan` that needs explaining, as a sign and a name.
fn signs(plan: &Plan) -> Vec<String> {
    let sign = |kind: &Kind| {
        let namesakes = plan
            .kinds
            .iter()
            .filter(|it| it.is_present && it.name == kind.name);
        let mut labels: Vec<_> = namesakes.map(|it| it.label.as_str()).collect();
        labels.sort_unstable();
        let labels = match labels[..] {
            [first, _, _, .., last] => format!("{first}…{last}"),
            _ => labels.concat(),
        };
        format!(
            "{} {}",
            paint(&labels, style_of(kind.role, kind.tone)),
            kind.name
        )
    };
    let kinds = plan.named_kinds().into_iter();
    kinds
        .filter(|kind| kind.role != Role::Wall)
        .map(sign)
        .collect()
}

/// The frames of a puzzle that has pieces.
fn film(story: &Story<'_>, stage: &Stage) -> String {
    let plan = Plan::whole(stage, u32::MAX, SIDE);
    let most = (20_000 / plan.blocks.len()).clamp(2, MOST_FRAMES);
    let (stills, note) = stills(story.walk(), story.opening.as_ref(), most);
    let pieces = || stills.iter().flat_map(|still| &still.frame.pieces);
    let label_width = pieces().map(|(_, look)| brief(&look.label).width()).max();
    let label_width = label_width.unwrap_or(1).clamp(1, 6);
    let panel = |Still { heading, frame }: &Still<'_>| {
        let mut lines = board(&plan, frame, label_width);
        if !frame.caption.is_empty() {
            lines.push(brief(&frame.caption));
        }
        Panel::new(heading, lines)
    };
    let mut notes = signs(&plan);
    // Pieces with labels of their own, such as numbered tiles, explain themselves.
    for (_, look) in pieces() {
        let sign = format!(
            "{} {}",
            paint(&brief(&look.label), style_of(look.role, 0)),
            brief(look.name)
        );
        if !notes.contains(&sign)
            && pieces().all(|(_, it)| it.name != look.name || it.label == look.label)
            && label_width == 1
            && !look.label.starts_with(|it: char| it.is_ascii_digit())
        {
            notes.push(sign);
        }
    }
    notes.extend(plan.scale_note().into_iter().chain(note));
    let legend = if notes.is_empty() {
        String::new()
    } else {
        format!("\n{}\n", notes.join("   "))
    };
    side_by_side(&stills.iter().map(panel).collect::<Vec<_>>(), WIDTH) + &legend
}

fn board(plan: &Plan, frame: &Frame, label_width: usize) -> Vec<String> {
    let mut squares = plan.blocks.map(|&kind| {
        let kind = &plan.kinds[usize::from(kind)];
        let indent = if kind.role == Role::Wall {
            0
        } else {
            label_width - 1
        };
        " ".repeat(indent) + &square(kind, label_width + 1 - indent)
    });
    for (cell, look) in &frame.pieces {
        if let Some(block) = plan.block(*cell) {
            let label = brief(&look.label);
            let indent = " ".repeat(label_width.saturating_sub(label.width()));
            squares[block] = paint(
                &padded(&(indent + &label), label_width + 1),
                style_of(look.role, 0),
            );
        }
    }
    let row = |row| {
        (0..squares.columns())
            .map(|column| squares[Position::new(row, column)].as_str())
            .collect()
    };
    (0..squares.rows()).map(row).collect()
}

/// The moves: in a table beside their captions, or else as running text.
fn moves(walk: &Walk, are_captions_shown: bool) -> String {
    let is_letter = |name: &String| name.chars().count() == 1;
    let has_captions =
        !are_captions_shown && walk.frames.iter().any(|(_, it)| !it.caption.is_empty());
    if !has_captions && walk.moves.len() <= MOST_STRETCHES * 10 && walk.moves.iter().all(is_letter)
    {
        let letters: Vec<_> = walk.moves.iter().map(|name| brief(name)).collect();
        return letters
            .chunks(WIDTH)
            .map(|line| line.concat() + "\n")
            .collect();
    }
    let (stretches, note) = stretches(walk, MOST_STRETCHES);
    let text = if has_captions {
        let start = walk.frames.first().map(|(_, frame)| brief(&frame.caption));
        let mut rows = vec![(0, "start".to_owned(), start.unwrap_or_default())];
        rows.extend(
            stretches
                .into_iter()
                .map(|it| (it.step, it.moves, it.caption)),
        );
        let digits = walk.moves.len().to_string().len();
        let widest = rows
            .iter()
            .map(|(_, moves, _)| moves.width())
            .max()
            .unwrap_or(0);
        let row = |(step, moves, caption): &(usize, String, String)| {
            let step = paint(&format!("{step:>digits$}"), FAINT);
            format!("{step}  {}  {caption}", padded(moves, widest))
        };
        panel::in_columns(&rows.iter().map(row).collect::<Vec<_>>(), WIDTH)
    } else {
        let mut lines = vec![String::new()];
        for stretch in &stretches {
            match lines.last_mut() {
                Some(line) if line.width() + stretch.moves.width() < WIDTH => {
                    *line += &stretch.moves;
                }
                _ => lines.push(stretch.moves.clone()),
            }
            lines.last_mut().into_iter().for_each(|line| *line += ", ");
        }
        let lines: Vec<_> = lines.iter().map(|line| line.trim_end()).collect();
        lines.join("\n").trim_end_matches(',').to_owned() + "\n"
    };
    text + &note.map(|note| note + "\n").unwrap_or_default()
}
