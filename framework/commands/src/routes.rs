//! `routes`: all the optimal routes, their count, or the cheapest few.

use std::ops::ControlFlow;

use clap::{ArgGroup, Args};
use statewalk::{StopReason, Unfinished};
use statewalk_kit::erased::{Amount, Catalog, Listing};
use statewalk_kit::printable;

use crate::analysis::Analyst;
use crate::arguments::{LimitArguments, LineFormat, values};
use crate::failure::{Failure, Status};
use crate::json::{self, Object};
use crate::source::{Entry, Source, SourceArguments};
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  {program} routes {puzzle} cases.txt --count
  {program} routes {puzzle} cases.txt --case 1 --all
  {program} routes {puzzle} cases.txt --best 5 --format json";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES, group(ArgGroup::new("question").required(true)))]
pub(crate) struct Arguments {
    #[command(flatten)]
    source: SourceArguments,

    /// List every optimal route
    #[arg(long, group = "question")]
    all: bool,

    /// Count the optimal routes
    #[arg(long, group = "question")]
    count: bool,

    /// List the K cheapest routes that visit no state twice
    #[arg(long, group = "question", value_name = "K", value_parser = positive_count)]
    best: Option<usize>,

    /// How to print the answers
    #[arg(long, value_enum, default_value_t)]
    format: LineFormat,

    #[command(flatten)]
    limits: LimitArguments,
}

fn positive_count(text: &str) -> Result<usize, String> {
    match values::count(text)? {
        0 => Err("ask for at least one route".to_owned()),
        count => Ok(count.try_into().unwrap_or(usize::MAX)),
    }
}

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result<Status, Failure> {
    let source = Source::new(catalog, &arguments.source, arguments.limits.memory())?;
    let mut analyst = Analyst::new("routes", &arguments.limits);
    let listing = arguments.best.map_or(Listing::Optimal, Listing::Cheapest);
    source.each(|entry| {
        let printer = Printer {
            entry: &entry,
            format: arguments.format,
        };
        if arguments.count {
            printer.count(&mut analyst)
        } else {
            printer.list(&mut analyst, listing)
        }
    })?;
    Ok(analyst.status)
}

struct Printer<'a> {
    entry: &'a Entry,
    format: LineFormat,
}

impl Printer<'_> {
    fn count(&self, analyst: &mut Analyst) -> Result<(), Failure> {
        let case = &self.entry.case;
        let (cost, count) = match analyst.ask(self.entry, |request, watcher| {
            case.count_routes(request, watcher)
        }) {
            Ok(answer) => answer,
            Err(unfinished) => {
                let reason =
                    self.stop_reason(analyst, unfinished, "the routes were not counted")?;
                return self.print(|| "?\n".to_owned(), |line| _ = stopped(line, reason));
            }
        };
        let text =
            || count.map_or_else(|| format!(">{}\n", u128::MAX), |count| format!("{count}\n"));
        self.print(text, |line| {
            match cost {
                Some(cost) => line.text("outcome", "solved").number("cost", cost),
                None => line.text("outcome", "unsolvable"),
            };
            match count {
                Some(count) => line.number("routes", count),
                None => line.number("routes", "null"),
            };
            line.number("overflowed", count.is_none());
        })
    }

    fn list(&self, analyst: &mut Analyst, listing: Listing) -> Result<(), Failure> {
        let (case, mut count, mut printed) = (self.entry.number, 0_u64, Ok(()));
        let mut take = |cost: Amount, moves: &[String]| {
            count += 1;
            let text = || format!("{case}\t{cost}\t{}\n", printable(&moves.join(" ")));
            printed = self.print(text, |line| {
                line.number("route", count)
                    .number("cost", cost)
                    .texts("moves", moves);
            });
            if printed.is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        let end = analyst.ask(self.entry, |request, watcher| {
            self.entry
                .case
                .list_routes(request, listing, watcher, &mut take)
        });
        printed?;
        let close = |text: String, outcome: &str| {
            self.print(
                || text,
                |line| _ = line.text("outcome", outcome).number("routes", count),
            )
        };
        match end {
            Ok(()) if count == 0 => close(format!("{case}\t-1\n"), "unsolvable"),
            Ok(()) => close(String::new(), "solved"),
            Err(unfinished) => {
                let reason = self.stop_reason(analyst, unfinished, "there may be more routes")?;
                self.print(
                    || format!("{case}\t?\n"),
                    |line| _ = stopped(line, reason).number("routes", count),
                )
            }
        }
    }

    fn stop_reason(
        &self,
        analyst: &mut Analyst,
        unfinished: Unfinished,
        what: &str,
    ) -> Result<StopReason, Failure> {
        match unfinished {
            Unfinished::Stopped(reason) => Ok(analyst.note_stop(self.entry, reason, what)),
            Unfinished::Failed(error) => Err(analyst.failure(self.entry, error)),
        }
    }

    fn print(
        &self,
        text: impl FnOnce() -> String,
        fill: impl FnOnce(&mut Object<'_>),
    ) -> Result<(), Failure> {
        if self.format == LineFormat::Text {
            return terminal::print(text());
        }
        let mut out = Vec::new();
        json::line(&mut out, |line| fill(line.case(self.entry)));
        terminal::print(out)
    }
}

fn stopped<'l, 'o>(line: &'l mut Object<'o>, reason: StopReason) -> &'l mut Object<'o> {
    line.text("outcome", "stopped")
        .text("reason", reason.name())
}
