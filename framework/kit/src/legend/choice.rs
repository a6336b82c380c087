//! Which layout a block has. Its first two lines suggest one. Where digits are cells, or blank lines
//! lie between rows, another may fit as well, and then the user must choose.

use super::block::Block;
use super::classifier::LineKind;
use super::layout::Layout::{self, Auto, Bare, Counted, Flow, Sized};
use super::scanner::{Scanner, Span};
use super::sized;
use super::symbols::Mark;
use super::titles::Heading;
use crate::Place;
use crate::text::Result;

/// A layout fits if it gives this many cases, or those in this many bytes, without an error.
const MOST_CASES: u64 = 16;
const MOST_BYTES: u64 = 1 << 16;

const TWO_WAYS: &str = "the input can be read two ways, as";

/// How to read the block that begins here, after `earlier` cases. Its count is read.
pub(super) fn block(scanner: &mut Scanner<'_>, earlier: u64) -> Result<Block> {
    let mut block = Block::default();
    if let Some(first) = &scanner.skip_titles(&[])? {
        block = Opening { scanner, first }.choose()?.begin(scanner, first)?;
    }
    if let Some((0, place)) = block.count {
        scanner.input.warn(place, "the number of cases is 0");
    }
    Ok(Block { earlier, ..block })
}

/// A block that begins with the `first` line of data, where the scanner stays.
struct Opening<'a, 'b> {
    scanner: &'a mut Scanner<'b>,
    first: &'a Span,
}

/// How one way to read a block fared.
struct Trial {
    way: Block,
    /// Where its last sound case ends.
    reach: Place,
    is_sound: bool,
    /// Whether it found no more than one row or one column, which any run of cells passes for.
    is_thin: bool,
}

impl Opening<'_, '_> {
    fn choose(&mut self) -> Result<Block> {
        let (first, is_flow) = (self.first, self.scanner.format.layout == Flow);
        let second = self.data_after(first)?;
        let (layout, is_certain) = self.by_shape(second.as_ref())?;
        let ways = self.ways(second.as_ref(), is_certain.then_some(layout));
        let mut best = way(layout, is_flow);
        // A header over a line for each row settles it, which matters to someone who is typing.
        let is_row = |it: Span| it.width > first.width && it.place.line == first.place.line + 1;
        let is_settled = ways.len() == 1
            || (layout == Sized
                && second.is_some_and(is_row)
                && self.trial(best, 1)?.is_sound
                && !self.trial(way(Counted, true), 1)?.is_sound);
        if !is_settled {
            let first_cases = self.trials(&ways, 1)?;
            let sound: Vec<_> = first_cases.iter().filter(|it| it.is_sound).collect();
            best = match sound[..] {
                // So does a whole grid that fits no other way, whatever faults come after it.
                [only] if only.way.is_bare && only.way.gap == 0 && !only.is_thin => only.way,
                _ => {
                    let trials = self.trials(&ways, MOST_CASES)?;
                    self.winner(&trials, best)?
                }
            };
        }
        best.flows = is_flow || (!best.is_bare && self.flows(best)?);
        Ok(best)
    }

    /// The layout that the user names or the first lines suggest, and whether no other need be tried.
    fn by_shape(&mut self, second: Option<&Span>) -> Result<(Layout, bool)> {
        let (first, classifier, format) =
            (self.first, self.scanner.classifier, self.scanner.format);
        let (width, header) = (second.map_or(0, |it| it.width), 2 + format.extras.len());
        let words: Vec<_> = classifier.tokens(&first.text).take(header + 2).collect();
        let is_width = |index: usize| words[index].parse() == Ok(width) && words[0] != "0";
        let is_cells = |it: &&str| (it.len() == 1 || first.is_packed()) && classifier.spells(it);
        let (is_number, is_row) = (first.kind == LineKind::Numbers, words.iter().all(is_cells));
        let is_grid = first.width > 1 && first.width == width;
        let has_header = second.is_some_and(|it| self.scanner.is_header(it));
        let is_short = words.iter().all(|it| it.len() <= 3);
        // Whether a third line, no further from the second than that is from the first, differs.
        let mut is_uneven = || -> Result<bool> {
            let second = second.unwrap_or(first);
            let is_near = |it: &Span| it.place.line + first.place.line <= 2 * second.place.line;
            let third = self.data_after(second)?.filter(is_near);
            Ok(third.is_some_and(|it| it.width != width))
        };
        let layout = match words.len() {
            _ if matches!(format.layout, Counted | Sized | Bare) => {
                return Ok((format.layout, true));
            }
            _ if first.is_listed() && classifier.has_digits => return Ok((Bare, true)),
            1 if is_number && (has_header || !classifier.has_digits) => return Ok((Counted, true)),
            _ if !classifier.has_digits => return Ok((Sized, true)),
            // So wide a row under its header is no chance.
            n if n == header && width > 99 && is_width(1) => return Ok((Sized, true)),
            _ if !is_number && (is_grid || !is_short) => Bare,
            1 if is_grid => Bare,
            1 if !is_row || first.width == 1 || (first.width == 2 && width < 2) => Counted,
            n if n == header && (!is_row || !is_grid || is_width(1) || is_uneven()?) => Sized,
            n if n == header + 1 && is_number && !is_grid && (!is_row || is_width(2)) => Counted,
            _ if width == 0 && first.words > 8 => Counted,
            _ => Bare,
        };
        let has_headers = layout == Bare && format.layout != Auto;
        Ok((if has_headers { Sized } else { layout }, false))
    }

    /// The ways to read it, the likelier first. What a judge would accept is judge input, so cells
    /// may flow in each.
    fn ways(&self, second: Option<&Span>, only: Option<Layout>) -> Vec<Block> {
        let (first, is_auto) = (self.first, self.scanner.format.layout == Auto);
        let is_open = |&it: &Layout| only.map_or(it != Bare || is_auto, |only| it == only);
        let layouts = [Counted, Sized, Bare].into_iter().filter(is_open);
        let mut ways: Vec<_> = layouts.map(|it| way(it, true)).collect();
        let (last, Some(second)) = (ways[ways.len() - 1], second) else {
            return ways;
        };
        // A count is likelier than a grid of one cell, but not than a row, and `001` is none.
        let is_number = first.kind == LineKind::Numbers;
        let is_count =
            is_number && first.words == 1 && (first.width == 1 || !first.text.starts_with('0'));
        if last.is_bare && is_count && second.width > first.width {
            let (rank, has_count) = (ways.len() - usize::from(first.width == 1), true);
            ways.insert(rank, Block { has_count, ..last });
        }
        let gap = (second.place.line - first.place.line).saturating_sub(1);
        if (last.is_bare || !is_number) && gap > 0 && second.width == first.width {
            ways.push(Block { gap, ..last });
        }
        ways
    }

    fn trials(&mut self, ways: &[Block], most: u64) -> Result<Vec<Trial>> {
        ways.iter().map(|&way| self.trial(way, most)).collect()
    }

    /// Reads up to `most` cases in one `way`.
    fn trial(&mut self, way: Block, most: u64) -> Result<Trial> {
        let (mut reach, mut is_thin) = (self.first.from, true);
        let limit = reach.offset + MOST_BYTES;
        let verdict = self.scanner.look_ahead(|scanner| {
            // A top row that could be a header is a row, for the sake of the trial.
            if way.is_bare {
                scanner.format.layout = Bare;
            } else if way.flows && scanner.format.layout == Auto {
                scanner.format.layout = Flow;
            }
            let mut block = way.begin(scanner, self.first)?;
            while block.read < most && reach.offset < limit && block.next(scanner, false)?.is_some()
            {
                reach = scanner.at;
                is_thin = block.read == 1 && block.last.0.min(block.last.1) == 1;
            }
            Ok(())
        })?;
        Ok(Trial {
            way,
            reach,
            is_sound: verdict.is_some(),
            is_thin: is_thin && way.is_bare,
        })
    }

    /// The first way that is sound, unless another could be meant as well. If none is, the error of
    /// one like the `expected` makes the most sense.
    fn winner(&self, trials: &[Trial], expected: Block) -> Result<Block> {
        let Some(best) = trials.iter().find(|it| it.is_sound) else {
            // A longer number could be a top row that is too short.
            let is_row = |way: Block| way.is_bare && way.has_count && self.first.width > 1;
            let alike = trials
                .iter()
                .filter(|it| name(it.way) == name(expected) && !is_row(it.way));
            let furthest = alike.rev().max_by_key(|it| it.reach);
            return Ok(furthest.map_or(expected, |it| it.way));
        };
        // Without a start or the like, rows with blank lines between could also be a grid each.
        let has_marks = self.scanner.classifier.marks.iter().any(Mark::is_required);
        // A flowing case that was cut short is still a fine row.
        let is_cut_short = |way: Block| {
            let words = self.scanner.classifier.tokens(&self.first.text);
            let sides = words.skip(way.has_count.into()).take(2);
            best.is_thin
                && sides
                    .filter(|it| it.parse().is_ok_and(|side: u64| side > 2))
                    .count()
                    == 2
        };
        let is_rival = |other: &&Trial| match name(other.way) == name(best.way) {
            true => other.is_sound && other.way.gap > best.way.gap && !has_marks,
            false if best.way.is_bare => is_cut_short(other.way),
            false => other.is_sound && !(best.way.has_count && other.is_thin),
        };
        let Some(rival) = trials.iter().find(is_rival) else {
            return Ok(best.way);
        };
        let ((one, value), (other, other_value)) = (name(best.way), name(rival.way));
        let advice = format!("--set layout={value} or --set layout={other_value} also settles it");
        let cause = if one == other {
            format!("{TWO_WAYS} a grid for each row or as one; put a header above each grid")
        } else {
            format!("{TWO_WAYS} {one} or as {other}; give a count and headers lines of their own")
                + &self.scanner.format.advice(advice)
        };
        self.scanner.refuse(self.first.place, cause)
    }

    /// Whether cells flow: the first case shows it, or leaves it open and they are sound so.
    fn flows(&mut self, way: Block) -> Result<bool> {
        let shown = self.scanner.look_ahead(|scanner| {
            way.begin(scanner, self.first)?;
            let header = scanner.skip_titles(&[])?;
            header.map_or(Ok(Some(false)), |it| sized::flows(scanner, &it))
        })?;
        match shown.unwrap_or(Some(false)) {
            Some(flows) => Ok(flows),
            None => Ok(self
                .trial(Block { flows: true, ..way }, MOST_CASES)?
                .is_sound),
        }
    }

    /// The line of data after `line`.
    fn data_after(&mut self, line: &Span) -> Result<Option<Span>> {
        let next = self.scanner.look_ahead(|scanner| {
            scanner.at = line.next;
            scanner.skip_titles(&[Heading::Output])
        });
        next.map(Option::flatten)
    }
}

fn way(layout: Layout, flows: bool) -> Block {
    Block {
        is_bare: layout == Bare,
        has_count: layout == Counted,
        flows,
        ..Block::default()
    }
}

/// A layout in words, and as `--set layout` names it.
fn name(way: Block) -> (&'static str, &'static str) {
    match (way.is_bare, way.has_count) {
        (true, _) => ("rows without a header", "bare"),
        (false, true) => ("a count and cases with headers", "counted"),
        (false, false) => ("cases with headers", "sized"),
    }
}
