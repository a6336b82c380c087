//! Which layout a block has. Where digits are cells, the grammar may fit its first cases in two
//! ways, and then the user must choose.

use super::block::Block;
use super::classifier::LineKind;
use super::layout::Layout::{self, Auto, Bare, ColumnsFirst, Counted, Flow, Sized};
use super::scanner::{MOST_TRIAL_BYTES, Next, Result, Scanner, Span};
use super::symbols::Mark;

/// A trial ends after this many cases.
const MOST_CASES: u64 = 16;

/// How to read the block that begins here, after `earlier` cases. Its count is read.
pub(super) fn block(scanner: &mut Scanner<'_>, earlier: u64) -> Result<Block> {
    let mut block = Block::default();
    if scanner.skip_titles(&[])? == Next::Data
        && let Some(first) = scanner.peek()?
    {
        let second = scanner.trial(next_data)?.flatten();
        block = match candidates(scanner, first, second)[..] {
            [only] => only,
            ref several => choose(scanner, several, first, second)?,
        };
        // Numbers are not wrapped so that the first line is the shorter.
        let is_header =
            first.kind == LineKind::Numbers && first.words == scanner.format.header_length();
        block.has_lines = is_header && second.is_some_and(|it| it.width > first.width);
    }
    block.earlier = earlier;
    block.begin(scanner)?;
    Ok(block)
}

/// Passes the line here, and gives the next that is data.
fn next_data(scanner: &mut Scanner<'_>) -> Result<Option<Span>> {
    scanner.advance();
    let is_data = scanner.skip_titles(&[Next::Output])? == Next::Data;
    Ok(scanner.peek()?.filter(|_| is_data))
}

/// The ways to read a block that its `first` and `second` lines allow, the likelier first.
fn candidates(scanner: &Scanner<'_>, first: Span, second: Option<Span>) -> Vec<Block> {
    let has_digits = scanner.classifier.has_digits;
    let is_number = first.kind == LineKind::Numbers && words(scanner, first).len() == 1;
    let is_header =
        |line: Span| line.kind == LineKind::Numbers && line.words == scanner.format.header_length();
    let is_as_wide =
        |row: Span| row.width > 99 && words(scanner, first)[1].parse() == Ok(row.width);
    let layouts: &[Layout] = match scanner.format.layout {
        layout @ (Counted | Sized | Bare) => &[layout],
        _ if !has_digits && is_number => &[Counted],
        _ if !has_digits => &[Sized],
        _ if is_number && second.is_some_and(is_header) => &[Counted],
        // So wide a row under its header is no chance.
        _ if is_header(first) && second.is_some_and(is_as_wide) => &[Sized],
        Flow | ColumnsFirst => &[Counted, Sized],
        Auto => &[Counted, Sized, Bare],
    };
    let with = |is_bare, has_count, gap| {
        let mut block = Block::default();
        (block.is_bare, block.has_count, block.gap) = (is_bare, has_count, gap);
        block
    };
    let mut blocks = layouts
        .iter()
        .map(|&it| with(it == Bare, it == Counted, 0))
        .collect::<Vec<_>>();
    let (Some(&last), Some(second)) = (blocks.last(), second) else {
        return blocks;
    };
    // A row such as `001` is no count.
    let is_count = is_number && !(first.width > 1 && words(scanner, first)[0].starts_with('0'));
    if last.is_bare && is_count && second.width > first.width {
        // A count is likelier than a grid of one cell, but not than a grid of more.
        blocks.insert(
            blocks.len() - usize::from(first.width == 1),
            with(true, true, 0),
        );
    }
    let gap = (second.place.line - first.place.line).saturating_sub(1);
    let may_be_bare = last.is_bare || (!has_digits && first.kind != LineKind::Numbers);
    if may_be_bare && gap > 0 && second.width == first.width {
        blocks.push(with(last.is_bare, last.has_count, gap));
    }
    blocks
}

/// The first few words of `line`.
fn words<'a>(scanner: &'a Scanner<'_>, line: Span) -> Vec<&'a str> {
    let words = scanner.classifier.tokens(scanner.text(line));
    words.take(scanner.format.header_length() + 2).collect()
}

/// How one way to read the block fared.
#[derive(Clone, Copy)]
struct Trial {
    layout: Layout,
    start: Block,
    end: Block,
    is_sound: bool,
}

impl Trial {
    fn run(scanner: &mut Scanner<'_>, start: Block, most: u64) -> Result<Self> {
        let layout = match (start.is_bare, start.has_count) {
            (true, _) => Bare,
            (false, true) => Counted,
            (false, false) => Sized,
        };
        let (mut end, limit) = (start, scanner.input.place().offset + MOST_TRIAL_BYTES);
        let verdict = scanner.trial(|scanner| {
            // Whatever the judge would accept is judge input, however its lines look.
            if scanner.format.layout == Auto {
                scanner.format.layout = if layout == Bare { Bare } else { Flow };
            }
            end.begin(scanner)?;
            while end.read < most
                && end.next(scanner, false)?.is_some()
                && scanner.end.offset < limit
            {
                scanner.commit();
            }
            Ok(())
        })?;
        Ok(Self {
            layout,
            start,
            end,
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
    candidates: &[Block],
    first: Span,
    second: Option<Span>,
) -> Result<Block> {
    let mut run = |most| -> Result<Vec<Trial>> {
        let trials = candidates.iter().map(|&it| Trial::run(scanner, it, most));
        trials.collect()
    };
    // One case settles most files, which matters to someone who is typing them.
    let trials = run(1)?;
    let mut sound = trials.iter().filter(|trial| trial.is_sound);
    if let (Some(only @ Trial { start, end, .. }), None) = (sound.next(), sound.next())
        && (end.last.2 || start.is_bare && !start.has_count && start.gap == 0 && !only.is_thin())
    {
        return Ok(*start);
    }
    let trials = run(MOST_CASES)?;
    let Some(best) = trials.iter().find(|trial| trial.is_sound) else {
        return likeliest(scanner, &trials, first, second);
    };
    // Without a start or the like, rows with blank lines between could also be a grid each.
    let has_marks = scanner.classifier.marks.iter().any(Mark::is_required);
    let is_rival = |other: &&Trial| match best.layout {
        _ if other.start.gap > best.start.gap && !has_marks => other.is_sound,
        _ if other.layout == best.layout => false,
        // A flowing case that was cut short is still a fine row or column.
        Bare => best.is_thin() && is_cut_short(scanner, first, other),
        Counted => other.is_sound && !other.is_thin(),
        _ => other.is_sound,
    };
    let Some(rival) = trials.iter().find(is_rival) else {
        return Ok(best.start);
    };
    let [(one, name), (other, other_name)] = [best, rival].map(|trial| match trial.layout {
        Counted => ("a count and cases with headers", "counted"),
        Sized => ("cases with headers", "sized"),
        _ => ("rows without a header", "bare"),
    });
    let cause = if best.layout == rival.layout {
        "a grid for each row or as one; put the numbers of rows and columns above each".to_owned()
    } else {
        let advice = format!("--set layout={name} or --set layout={other_name} settles it");
        let headers = "put the count and each header on a line of its own";
        format!(
            "{one} or as {other}; {headers}{}",
            scanner.format.advice(format!("or {advice}"))
        )
    };
    Err(scanner.error(
        first.place,
        format!("the input can be read two ways, as {cause}"),
    ))
}

/// Whether `trial` began with the header of a grid that is no mere strip.
fn is_cut_short(scanner: &Scanner<'_>, first: Span, trial: &Trial) -> bool {
    let header = words(scanner, first)
        .into_iter()
        .skip(trial.start.has_count.into());
    let is_long = |side: &&str| side.parse().is_ok_and(|side: u64| side > 2);
    header.take(2).filter(is_long).count() == 2
}

/// Of ways that all fail, the one that the author meant, whose error will make sense.
fn likeliest(
    scanner: &mut Scanner<'_>,
    trials: &[Trial],
    first: Span,
    second: Option<Span>,
) -> Result<Block> {
    let third = scanner.trial(|scanner| next_data(scanner).and_then(|_| next_data(scanner)))?;
    let (expected, is_certain) = layout_by_shape(scanner, first, second, third.flatten());
    let mut merits = Vec::new();
    for trial in trials {
        let is_expected =
            trial.layout == expected && trial.start.has_count == (expected == Counted);
        // Another way may have found a case by chance.
        let is_credible = is_expected || !is_certain && trial.layout != Bare;
        let sound = if scanner.input.may_skip_cases() {
            sound_cases(scanner, trial.start)?.saturating_sub((!is_credible).into())
        } else {
            trial.end.read * u64::from(is_credible)
        };
        merits.push(((sound, is_expected), trial.start));
    }
    let best = merits.into_iter().rev().max_by_key(|&(merit, _)| merit);
    Ok(best.map(|(_, block)| block).unwrap_or_default())
}

/// How many of the first cases read well, if the faulty ones are skipped.
fn sound_cases(scanner: &mut Scanner<'_>, mut block: Block) -> Result<u64> {
    let (mut sound, limit) = (0, scanner.input.place().offset + MOST_TRIAL_BYTES);
    scanner.trial(|scanner| {
        block.begin(scanner)?;
        while block.read < MOST_CASES
            && scanner.end.offset < limit
            && block.next(scanner, true)?.is_some()
        {
            sound += 1;
        }
        Ok(())
    })?;
    Ok(sound)
}

/// The layout that the first lines suggest, and whether they leave little doubt.
fn layout_by_shape(
    scanner: &Scanner<'_>,
    first: Span,
    second: Option<Span>,
    third: Option<Span>,
) -> (Layout, bool) {
    let (words, length) = (words(scanner, first), scanner.format.header_length());
    let width = second.map_or(0, |line| line.width);
    let is_width = |index: usize| words[index].parse() == Ok(width);
    let is_row = words
        .iter()
        .all(|it| scanner.classifier.single(it).is_some());
    let is_grid = first.width > 1 && first.width == width;
    let is_even = is_grid && third.is_none_or(|line| line.width == width);
    let is_over_packed = second.is_some_and(Span::is_packed) && width > 1;
    match words.len() {
        _ if first.kind != LineKind::Numbers => (Bare, is_grid),
        1 if is_grid || (first.width > 2 && scanner.classifier.spells(words[0])) => (Bare, is_grid),
        1 if words[0].starts_with('0') || (first.width > 1 && is_over_packed) => (Bare, false),
        1 => (Counted, false),
        n if n == length && (!is_row || !is_even || is_width(1)) => (Sized, is_width(1)),
        n if n == length + 1 && !is_grid && (!is_row || is_width(2)) => (Counted, is_width(2)),
        _ if width == 0 && first.width > 8 => (Counted, false),
        _ => (Bare, is_grid || (first.width > length + 1 && width > 0)),
    }
}
