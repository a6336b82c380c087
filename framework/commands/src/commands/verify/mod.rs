//! `verify`: replaying moves that somebody typed.

mod typed;

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use serde::Serialize;
use serde_json::value::RawValue;
use statewalk::wording::{counted, grouped, truncated};
use statewalk_erased::{
    AnyCost, Catalog, Detail, Ending, Entry, Purpose, Verified, VerifyError, is_optimal,
};
use statewalk_kit::printable;
use statewalk_views::text::Scenery;

use super::formats::LineFormat;
use crate::output::json::{self, Number};
use crate::output::{Failure, Status, terminal};
use crate::running::driver::CaseArguments;
use crate::running::searcher::{Searcher, explain_stop, progress};
use crate::running::{interrupt, panics, pictures, prepare};

const EXAMPLES: &str = "\
Examples:
  {program} verify {puzzle} cases.txt --case 2 --moves 'right down down'
  {program} verify {puzzle} cases.txt --case 2 --moves-file solution.txt --optimum

The exit code is 0 if the moves solve the case, and 1 if they are unfinished or illegal.";

/// The most legal moves that the text names.
const MOST_NAMED: usize = 40;

#[derive(Debug, Args)]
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

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result<Status, Failure> {
    let mut source = arguments.cases.start(catalog)?;
    if arguments.show {
        pictures::plan(&mut source, &[])?;
    }
    let text = match &arguments.moves_file {
        Some(path) if path == Path::new("-") && source.files.contains(path) => {
            let cause = "the cases and the moves cannot both come from standard input";
            return Err(Failure::bad_input(cause));
        }
        Some(path) => typed::read(path)?,
        None => arguments.moves.clone().unwrap_or_default(),
    };
    let text = typed::from_json(&text).unwrap_or(text);
    let mut status = None;
    let end = source.each(|entry| {
        if status.is_some() {
            terminal::note("only the first case was verified; choose another with --case");
            return Err(Failure::Halted);
        }
        let (label, mut searcher) = (entry.label(), Searcher::new(&source.runner, 1));
        let verify = || verify(entry, &text, arguments, &mut searcher);
        status = Some(panics::contain(|| label, verify)?);
        Ok(())
    });
    match (end, status) {
        (Ok(()) | Err(Failure::Halted), Some(status)) => Ok(status),
        (Err(failure), _) => Err(failure),
        (Ok(()), None) => Err(Failure::bad_input("the input holds no case")),
    }
}

fn verify(
    mut entry: Entry,
    text: &str,
    arguments: &Arguments,
    searcher: &mut Searcher,
) -> Result<Status, Failure> {
    let end = searcher.ask(&entry, |request, _| {
        let limits = request.limits.clone().expanded(u64::MAX);
        entry.case.verify(text, &limits)
    });
    let verified = match end {
        Ok(verified) => verified,
        Err(error @ VerifyError::Unreadable(_)) => return Err(Failure::bad_input(error)),
        Err(_) if interrupt::is_halted() => return Err(Failure::Halted),
        Err(VerifyError::Unfinished(end)) => {
            searcher.note_unfinished(&entry, "verify", end, "the moves were not replayed")?;
            return Ok(Status::Stopped);
        }
    };
    let best = (arguments.optimum.then(|| solve(&mut entry, searcher))).transpose()?;
    if verified.is_solved && best.is_some_and(|best| best.is_beaten_by(verified.cost)) {
        return Err(Failure::broken(format_args!(
            "{}: the moves solve it at a cost of {}, which the search ruled out; \
             `check` finds the promise that the puzzle breaks",
            entry.label(),
            verified.cost
        )));
    }
    match arguments.format {
        LineFormat::Text => terminal::print(in_words(&entry, &verified, best)),
        LineFormat::Json => terminal::print(json_line(&entry, &verified, best)?),
    }?;
    if arguments.show {
        let position = Scenery::of(&entry).draw(&[("", &verified.scene)], pictures::palette());
        terminal::print(format!("\n{position}"))?;
    }
    Ok(match best {
        _ if !verified.is_solved => Status::Broken,
        Some(Optimum::Unknown) => Status::Stopped,
        _ => Status::Success,
    })
}

#[derive(Clone, Copy)]
enum Optimum {
    Cost(AnyCost),
    Unsolvable,
    Unknown,
}

impl Optimum {
    fn is_beaten_by(self, cost: AnyCost) -> bool {
        match self {
            Self::Cost(best) => cost.to_f64() < best.to_f64() && !cost.is_close_to(best),
            Self::Unsolvable => true,
            Self::Unknown => false,
        }
    }
}

fn solve(entry: &mut Entry, searcher: &mut Searcher) -> Result<Optimum, Failure> {
    prepare::prepare(entry, &searcher.preparer, Purpose::Search)?;
    let answer = searcher.solve(entry, None, Detail::Cost, &mut progress(entry));
    let answer = answer.map_err(|error| Failure::search(entry, "verify", &error))?;
    let doubt = match answer.ending {
        Ending::Solved(cost, guarantee) if is_optimal(guarantee) => {
            return Ok(Optimum::Cost(cost));
        }
        Ending::Unsolvable => return Ok(Optimum::Unsolvable),
        Ending::Solved(..) => format!("{}: no cost was proved optimal", entry.label()),
        Ending::Stopped(reason, bound) => {
            explain_stop(entry, &answer.stats, &searcher.cause(reason), bound)
        }
    };
    terminal::warning(&doubt);
    Ok(Optimum::Unknown)
}

fn outcome(verified: &Verified) -> &'static str {
    match verified.illegal {
        Some(_) => "illegal",
        None if verified.is_solved => "solved",
        None => "unfinished",
    }
}

fn in_words(entry: &Entry, verified: &Verified, best: Option<Optimum>) -> String {
    let Verified { cost, played, .. } = *verified;
    let (case, outcome, moves) = (entry.number, outcome(verified), counted(played, "move"));
    let mut lines = vec![format!("case {case}: {outcome}: {moves}, cost {cost}")];
    if let Some(illegal) = &verified.illegal {
        let (number, typed) = (grouped(played + 1), truncated(illegal, 60));
        lines[0] = format!("case {case}: illegal: move {number} is `{typed}`");
        lines.push(match &verified.legal[..] {
            [] => "no move is legal there".to_owned(),
            legal if legal.len() > MOST_NAMED => {
                let (first, more) = (legal[..MOST_NAMED].join(", "), legal.len() - MOST_NAMED);
                format!("legal there: {first}, and {} more", grouped(more))
            }
            legal => format!("legal there: {}", legal.join(", ")),
        });
    }
    if let Some(count) = verified.first_goal.filter(|&count| count < played) {
        lines.push(format!(
            "a goal was reached after {}",
            counted(count, "move")
        ));
    }
    lines.extend(best.map(|best| match best {
        Optimum::Cost(best) if !verified.is_solved => format!("the optimum is {best}"),
        Optimum::Cost(best) if cost.is_close_to(best) => "that is optimal".to_owned(),
        Optimum::Cost(best) => format!("that is {} above the optimum, {best}", excess(cost, best)),
        Optimum::Unsolvable => "the case is unsolvable".to_owned(),
        Optimum::Unknown => "the optimum is not known".to_owned(),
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

#[derive(Serialize)]
struct Line<'a> {
    outcome: &'a str,
    cost: Number<AnyCost>,
    played: usize,
    state: Box<RawValue>,
    #[serde(flatten)]
    illegal: Option<IllegalFields<'a>>,
    #[serde(flatten)]
    optimum: Option<OptimumFields>,
}

#[derive(Serialize)]
struct IllegalFields<'a> {
    r#move: &'a str,
    legal: &'a [String],
}

#[derive(Serialize)]
struct OptimumFields {
    optimum: Option<Number<AnyCost>>,
    excess: Option<Number<AnyCost>>,
}

fn json_line(
    entry: &Entry,
    verified: &Verified,
    best: Option<Optimum>,
) -> Result<Vec<u8>, Failure> {
    let state = match &verified.json {
        // Outside its strings, where they must be escaped, JSON has no need of line ends.
        Some(json) => RawValue::from_string(json.replace(['\n', '\r'], " ")),
        None => serde_json::value::to_raw_value(&verified.state),
    };
    let label = entry.label();
    let malformed = |error| Failure::broken(format_args!("{label}: the state's JSON: {error}"));
    let optimum = |best| {
        let best = match best {
            Optimum::Cost(cost) => Some(cost),
            Optimum::Unsolvable | Optimum::Unknown => None,
        };
        let beaten = best.filter(|_| verified.is_solved);
        OptimumFields {
            optimum: best.map(Number),
            excess: beaten.map(|best| Number(excess(verified.cost, best))),
        }
    };
    let line = Line {
        outcome: outcome(verified),
        cost: Number(verified.cost),
        played: verified.played,
        state: state.map_err(malformed)?,
        illegal: verified.illegal.as_ref().map(|illegal| IllegalFields {
            r#move: illegal,
            legal: &verified.legal,
        }),
        optimum: best.map(optimum),
    };
    Ok(json::line(Some(entry), line))
}
