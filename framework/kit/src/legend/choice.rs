//! Which layout a block has. Where digits are cells, the grammar may fit its first cases in two
//! ways, and then the user must choose.

use super::block::{Block, MOST_CASES};
use super::classifier::LineKind;
use super::layout::Layout::{self, Auto, Bare, ColumnsFirst, Counted, Flow, Sized};
use super::scanner::{Heading, Result, Scanner, Span};
use super::symbols::Mark;

/// A trial ends with the first case that takes it past this many bytes.
const MOST_BYTES: u64 = 1 << 16;

const TWO_WAYS: &str = "the input can be read two ways, as";

/// How to read the block that begins here, after `earlier` cases. Its count is read.
pub(super) fn block(scanner: &mut Scanner<'_>, earlier: u64) -> Result<Block> {
    let mut block = Block::default();
    if let Some(first) = scanner.skip_titles(&[])? {
        let second = scanner.trial(next_data)?.flatten();
        block = match candidates(scanner, first, second)[..] {
            [only] => only,
            ref several => choose(scanner, several, first, second)?,
        };
        // Numbers are not wrapped so that the first line is the shorter.
        block.has_lines =
            scanner.is_header(first) && second.is_some_and(|it| it.width > first.width);
    }
    block.earlier = earlier;
    block.begin(scanner)?;
    Ok(block)
}

/// Passes the line here, and gives the next that is data.
fn next_data(scanner: &mut Scanner<'_>) -> Result<Option<Span>> {
    scanner.advance();
    scanner.skip_titles(&[Heading::Output])
}

/// The ways to read a block that its `first` and `second` lines allow, the likelier first.
fn candidates(scanner: &Scanner<'_>, first: Span, second: Option<Span>) -> Vec<Block> {
    let (has_digits, words) = (scanner.classifier.has_digits, scanner.words(first));
    let is_number = first.kind == LineKind::Numbers && words.len() == 1;
    let width = second.map_or(0, |line| line.width);
    let layouts: &[Layout] = match scanner.format.layout {
        layout @ (Counted | Sized | Bare) => &[layout],
        _ if is_number && (!has_digits || second.is_some_and(|it| scanner.is_header(it))) => {
            &[Counted]
        }
        // So wide a row under its header is no chance.
        _ if !has_digits
            || (scanner.is_header(first) && width > 99 && words[1].parse() == Ok(width)) =>
        {
            &[Sized]
        }
        Flow | ColumnsFirst => &[Counted, Sized],
        Auto => &[Counted, Sized, Bare],
    };
    let block = |&layout| Block::new(layout == Bare, layout == Counted, 0);
    let mut blocks: Vec<_> = layouts.iter().map(block).collect();
    let (rank, last) = (blocks.len(), blocks[blocks.len() - 1]);
    // A count is likelier than a grid of one cell, but not than a row, and `001` is none.
    if last.is_bare
        && is_number
        && width > first.width
        && (first.width == 1 || !words[0].starts_with('0'))
    {
        blocks.insert(
            rank - usize::from(first.width == 1),
            Block::new(true, true, 0),
        );
    }
    let gap = second.map_or(0, |it| (it.place.line - first.place.line).saturating_sub(1));
    if (last.is_bare || first.kind != LineKind::Numbers && !has_digits)
        && gap > 0
        && width == first.width
    {
        blocks.push(Block::new(last.is_bare, last.has_count, gap));
    }
    blocks
}

/// How one way to read the block fared.
struct Trial {
    layout: Layout,
    start: Block,
    end: Block,
    sound_cases: u64,
    is_sound: bool,
}

impl Trial {
    /// Reads up to `most` cases. If it `skips` the faulty ones, those do not count.
    fn run(scanner: &mut Scanner<'_>, start: Block, most: u64, skips: bool) -> Result<Self> {
        let with_headers = if start.has_count { Counted } else { Sized };
        let layout = if start.is_bare { Bare } else { with_headers };
        let (mut end, mut sound_cases) = (start, 0);
        let limit = scanner.end.offset + MOST_BYTES;
        let verdict = scanner.trial(|scanner| {
            // Whatever the judge would accept is judge input, however its lines look.
            if scanner.format.layout == Auto && !skips {
                scanner.format.layout = if layout == Bare { Bare } else { Flow };
            }
            end.begin(scanner)?;
            while sound_cases < most
                && scanner.end.offset < limit
                && end.next(scanner, skips)?.is_some()
            {
                scanner.commit();
                sound_cases += 1;
            }
            Ok(())
        })?;
        Ok(Self {
            layout,
            start,
            end,
            sound_cases,
            is_sound: verdict.is_some(),
        })
    }

    /// Any run of cells passes for one row or one column, so that proves little.
    fn is_thin(&self) -> bool {
        let (rows, columns, _) = self.end.last;
        self.layout == Bare && self.end.read == 1 && rows.min(columns) == 1
    }
}

fn choose(
    scanner: &mut Scanner<'_>,
    blocks: &[Block],
    first: Span,
    second: Option<Span>,
) -> Result<Block> {
    let skips = scanner.input.may_skip_cases();
    let mut run = |most, skips| -> Result<Vec<Trial>> {
        let trial = |&block| Trial::run(scanner, block, most, skips);
        blocks.iter().map(trial).collect()
    };
    // One case settles most files, which matters to someone who is typing them.
    let trials = run(1, false)?;
    let mut sound = trials.iter().filter(|trial| trial.is_sound);
    if let (Some(only @ Trial { start, end, .. }), None) = (sound.next(), sound.next())
        && (end.last.2 || start.is_bare && !start.has_count && start.gap == 0 && !only.is_thin())
    {
        return Ok(*start);
    }
    let trials = run(MOST_CASES, false)?;
    let Some(best) = trials.iter().find(|trial| trial.is_sound) else {
        // Take the way that the author meant, whose error will make sense.
        let trials = if skips {
            run(MOST_CASES, true)?
        } else {
            trials
        };
        let (expected, is_certain) = layout_by_shape(scanner, first, second)?;
        let merit = |trial: &&Trial| {
            let is_expected =
                trial.layout == expected && trial.start.has_count == (expected == Counted);
            // Another way may have found cases by chance.
            let is_credible = is_expected || !is_certain && trial.layout != Bare;
            let discount = if skips { 1 } else { MOST_CASES } * u64::from(!is_credible);
            (trial.sound_cases.saturating_sub(discount), is_expected)
        };
        return Ok(trials
            .iter()
            .rev()
            .max_by_key(merit)
            .map_or(blocks[0], |it| it.start));
    };
    // Without a start or the like, rows with blank lines between could also be a grid each.
    let has_marks = scanner.classifier.marks.iter().any(Mark::is_required);
    let is_long = |side: &&str| side.parse().is_ok_and(|side: u64| side > 2);
    let sides: Vec<_> = scanner.words(first).iter().map(is_long).collect();
    let is_rival = |other: &&Trial| match best.layout {
        _ if other.layout == best.layout => {
            other.start.gap > best.start.gap && other.is_sound && !has_marks
        }
        // A flowing case that was cut short is still a fine row.
        Bare => best.is_thin() && sides[other.start.has_count.into()..].starts_with(&[true; 2]),
        Counted => other.is_sound && !other.is_thin(),
        _ => other.is_sound,
    };
    let Some(rival) = trials.iter().find(is_rival) else {
        return Ok(best.start);
    };
    if best.layout == rival.layout {
        let advice = "put the numbers of rows and columns above each";
        return scanner.refuse(
            first.place,
            format!("{TWO_WAYS} a grid for each row or as one; {advice}"),
        );
    }
    let [(one, name), (other, other_name)] = [best, rival].map(|trial| match trial.layout {
        Counted => ("a count and cases with headers", "counted"),
        Sized => ("cases with headers", "sized"),
        _ => ("rows without a header", "bare"),
    });
    let advice = format!("--set layout={name} or --set layout={other_name} also settles it");
    let cause =
        format!("{TWO_WAYS} {one} or as {other}; give a count and headers lines of their own");
    scanner.refuse(first.place, cause + &scanner.format.advice(advice))
}

/// The layout that the first lines suggest, and whether they leave little doubt.
fn layout_by_shape(
    scanner: &mut Scanner<'_>,
    first: Span,
    second: Option<Span>,
) -> Result<(Layout, bool)> {
    let third = scanner.trial(|it| next_data(it).and_then(|_| next_data(it)))?;
    let (words, length) = (scanner.words(first), scanner.format.header_length());
    let width = second.map_or(0, |line| line.width);
    let is_width = |index: usize| words[index].parse() == Ok(width);
    let is_cells =
        |word: &&str| (word.len() == 1 || first.is_packed()) && scanner.classifier.spells(word);
    let is_row = words.iter().all(is_cells);
    let is_grid = first.width > 1 && first.width == width;
    let is_even = is_grid && third.flatten().is_none_or(|line| line.width == width);
    Ok(match words.len() {
        _ if first.kind != LineKind::Numbers => (Bare, is_grid),
        1 if is_grid || (is_row && first.width > 1 && (first.width > 2 || width > 1)) => {
            (Bare, is_grid)
        }
        1 => (Counted, false),
        n if n == length && (!is_row || !is_even || is_width(1)) => (Sized, is_width(1)),
        n if n == length + 1 && !is_grid && (!is_row || is_width(2)) => (Counted, is_width(2)),
        _ if width == 0 && first.width > 8 => (Counted, false),
        _ => (Bare, is_grid || (first.width > length + 1 && width > 0)),
    })
}
