//! `verify`: replaying moves that somebody typed.

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use serde_json::value::{RawValue, Value, to_raw_value};
use statewalk::wording::{counted, grouped, truncated};
use statewalk_erased::{AnyCost, Catalog, Detail, Ending, Entry, MOST_MOVE_BYTES, Purpose};
use statewalk_erased::{Verified, VerifyError};
use statewalk_kit::{Input, printable};
use statewalk_views::text::Scenery;

use super::experiment::agreement::{false_claim, is_proof};
use super::formats::LineFormat;
use crate::output::{Failure, Number, Object, Result, Status, contain, file, palette, print};
use crate::running::searcher::{explain_stop, progress};
use crate::running::{CaseArguments, Searcher, input, prepare, run};

const EXAMPLES: &str = "\
Examples:
  {program} verify {puzzle} cases.txt --case 2 --moves 'right down down'
  {program} verify {puzzle} cases.txt --case 2 --moves-file solution.txt --optimum

The exit code is 0 if the moves solve the case, and 1 if they are unfinished or illegal.";

/// The most legal moves that the text names.
const MOST_NAMED: usize = 40;

#[derive(Args)]
#[command(after_help = EXAMPLES, group(ArgGroup::new("typed").required(true)))]
pub(crate) struct Arguments {
    /// The moves, as `solve` lists them, or as letters such as rrdd or 2r2d
    #[arg(long, group = "typed", allow_hyphen_values = true)]
    moves: Option<String>,

    /// A file that holds the moves; - is standard input
    #[arg(long, group = "typed", value_name = "FILE")]
    moves_file: Option<PathBuf>,

    /// Solve the case too, and say how far the cost is from the optimum
    #[arg(long)]
    optimum: bool,

    /// Draw the position that the legal moves lead to
    #[arg(long, conflicts_with = "format")]
    show: bool,

    /// How to print the answer
    #[arg(long, value_enum, default_value_t)]
    format: LineFormat,

    #[command(flatten)]
    cases: CaseArguments,
}

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result {
    let mut source = arguments.cases.start(catalog)?;
    source.keeps_drawings = arguments.show;
    let text = match &arguments.moves_file {
        Some(path) if file::is_standard(path) && source.arguments.files.contains(path) => {
            bail!("the cases and the moves cannot both come from standard input")
        }
        Some(path) => read(path)?,
        None => arguments.moves.clone().unwrap_or_default(),
    };
    let (text, mut is_done) = (from_json(&text).unwrap_or(text), false);
    source.read(&mut |found| {
        let Ok(entry) = found else { return Ok(()) };
        if std::mem::replace(&mut is_done, true) {
            note!("only the first case was verified; choose another with --case");
            return Err(Failure::Halted);
        }
        let (label, mut searcher) = (entry.label(), Searcher::new(&source.limits, 1));
        contain(|| label, || verify(entry, &text, arguments, &mut searcher))?
    })?;
    ensure!(is_done, "the input holds no case");
    Ok(())
}

fn read(path: &Path) -> Result<String> {
    let mut input = Input::from_reader(input::name(path), input::open(path)?);
    let mut text = String::new();
    while let Some(line) = input.line()? {
        text.extend([line.text(), "\n"]);
        if text.len() > MOST_MOVE_BYTES {
            let most = grouped(MOST_MOVE_BYTES);
            bail!("the moves take more than {most} characters");
        }
    }
    Ok(text)
}

/// The moves in `text`, if it is a JSON list of them or a line of `solve --format json`.
fn from_json(text: &str) -> Option<String> {
    let json: Value = text.parse().ok()?;
    let moves = json.get("moves").unwrap_or(&json).as_array()?.iter();
    let moves: Option<Vec<_>> = moves.map(Value::as_str).collect();
    Some(moves?.join("\n"))
}

fn verify(mut entry: Entry, text: &str, arguments: &Arguments, searcher: &mut Searcher) -> Result {
    let end = searcher.ask(&entry, |request, _| {
        (entry.case).verify(text, &request.limits.clone().expanded(u64::MAX))
    });
    let verified = match end {
        Ok(verified) => verified,
        Err(error @ VerifyError::Unreadable(_)) => bail!("{error}"),
        Err(VerifyError::Unfinished(end)) => {
            run::go_on()?;
            return (searcher.stopped(&entry, end, "the moves were not replayed")).map(drop);
        }
    };
    let best = (arguments.optimum.then(|| solve(&mut entry, searcher))).transpose()?;
    let (label, cost) = (entry.label(), verified.cost);
    if !verified.is_solved {
        Status::Broken.raise();
    } else if best.is_some_and(|best| false_claim(best, cost, false).is_some()) {
        return Err(Failure::broken(format!(
            "{label}: the moves solve it at a cost of {cost}, which the search ruled out; `check` finds the promise that the puzzle breaks"
        )));
    }
    print(match arguments.format {
        LineFormat::Text => in_words(entry.number, &verified, best),
        LineFormat::Json => json(&entry, &verified, best)?.line(),
    })?;
    let position = || Scenery::of(&entry).draw(&[("", &verified.scene)], palette());
    (arguments.show.then(position)).map_or(Ok(()), |it| print(format!("\n{it}")))
}

/// Seeks the optimum, and warns unless the search ends in a proof.
fn solve(entry: &mut Entry, searcher: &mut Searcher) -> Result<Ending> {
    prepare(entry, &searcher.preparer, Purpose::Search)?;
    let answer = searcher.solve(entry, None, Detail::Cost, &mut progress(entry))?;
    let doubt = match answer.ending {
        proof if is_proof(proof) => return Ok(proof),
        Ending::Stopped(why, bound) => {
            explain_stop(entry, &answer.stats, &searcher.cause(why), bound)
        }
        _ => format!("{}: no cost was proved optimal", entry.label()),
    };
    warning!("{doubt}");
    Status::Stopped.raise();
    Ok(answer.ending)
}

fn outcome(verified: &Verified) -> &'static str {
    match verified.illegal {
        Some(_) => "illegal",
        None if verified.is_solved => "solved",
        None => "unfinished",
    }
}

fn in_words(case: u64, verified: &Verified, best: Option<Ending>) -> String {
    let Verified { cost, played, .. } = *verified;
    let (outcome, moves) = (outcome(verified), counted(played, "move"));
    let mut lines = vec![format!("case {case}: {outcome}: {moves}, cost {cost}")];
    if let Some(illegal) = &verified.illegal {
        let (number, typed) = (grouped(played + 1), truncated(illegal, 60));
        lines[0] = format!("case {case}: illegal: move {number} is `{typed}`");
        let (named, more) = (verified.legal).split_at(verified.legal.len().min(MOST_NAMED));
        lines.push(match (named.join(", "), more.len()) {
            _ if named.is_empty() => "no move is legal there".to_owned(),
            (all, 0) => format!("legal there: {all}"),
            (first, more) => format!("legal there: {first}, and {} more", grouped(more)),
        });
    }
    if let Some(count) = verified.first_goal.filter(|&count| count < played) {
        let moves = counted(count, "move");
        lines.push(format!("a goal was reached after {moves}"));
    }
    lines.extend(best.map(|ending| match ending.cost() {
        _ if !is_proof(ending) => "the optimum is not known".to_owned(),
        None => "the case is unsolvable".to_owned(),
        Some(best) if !verified.is_solved => format!("the optimum is {best}"),
        Some(best) if cost.is_close_to(best) => "that is optimal".to_owned(),
        Some(best) => format!("that is {} above the optimum, {best}", excess(cost, best)),
    }));
    lines.iter().map(|line| printable(line) + "\n").collect()
}

fn excess(cost: AnyCost, best: AnyCost) -> AnyCost {
    match (cost, best) {
        (AnyCost::Whole(cost), AnyCost::Whole(best)) => AnyCost::Whole(cost.saturating_sub(best)),
        _ if cost.is_close_to(best) => AnyCost::Whole(0),
        _ => AnyCost::Double(((cost.to_f64() - best.to_f64()) * 1e6).round() / 1e6),
    }
}

fn json(entry: &Entry, verified: &Verified, best: Option<Ending>) -> Result<Object> {
    let state = match &verified.json {
        // Outside its strings, where they must be escaped, JSON has no need of line ends.
        Some(json) => RawValue::from_string(json.replace(['\n', '\r'], " ")),
        None => to_raw_value(&verified.state),
    };
    let malformed = |it| Failure::broken(format!("{}: the state's JSON: {it}", entry.label()));
    let optimum = best.filter(|&it| is_proof(it)).and_then(Ending::cost);
    let above = (optimum.filter(|_| verified.is_solved)).map(|it| excess(verified.cost, it));
    Ok(Object::about(entry)
        .with("outcome", outcome(verified))
        .with("cost", Number(verified.cost))
        .with("played", verified.played)
        .with("state", state.map_err(malformed)?)
        .with_some("move", verified.illegal.as_ref())
        .with_some("legal", verified.illegal.as_ref().map(|_| &verified.legal))
        .with_some("optimum", best.map(|_| optimum.map(Number)))
        .with_some("excess", best.map(|_| above.map(Number))))
}
