//! `assess`: what a level is like.

use clap::Args;
use statewalk::wording::grouped;
use statewalk_erased::{Assessment, Catalog, Entry, Purpose};
use statewalk_kit::printable;
use statewalk_views::table::{Cell, Table};
use statewalk_views::text::Scenery;

use super::formats::{TableFormat, count, number, text};
use crate::output::{Number, Object, Result, palette, print};
use crate::running::{CaseArguments, run};

const EXAMPLES: &str = "\
Examples:
  {program} assess {puzzle} cases.txt --case 1
  {program} assess {puzzle} cases.txt --format csv --time-limit 10s > levels.csv";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// How to print the figures
    #[arg(long, value_enum, default_value_t)]
    format: TableFormat,

    #[command(flatten)]
    cases: CaseArguments,
}

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result {
    let mut source = arguments.cases.start(catalog)?;
    let (mut writer, mut gap) = (arguments.format.writer(), "");
    source.keeps_drawings = arguments.format == TableFormat::Text;
    if writer.is_none() {
        source.stand_in = |_, json| json.line();
    }
    source.answer_each(Purpose::Routes, &mut |entry, searcher| {
        let mut found = searcher.ask(entry, |it, hear| entry.case.assess(it, hear));
        run::go_on()?;
        let warn = |end| searcher.stopped(entry, end, "the figures are not final");
        let stopped = found.unfinished.take().map(warn).transpose()?;
        if arguments.format == TableFormat::Text {
            return print(std::mem::replace(&mut gap, "\n").to_owned() + &in_words(entry, &found));
        }
        let (findings, (cost, routes)) =
            (found.findings.as_ref(), found.routes.unwrap_or_default());
        let dead_ends = findings.map(|it| it.dead_ends);
        let farthest = findings.and_then(|it| Some(it.hardest.as_ref()?.0));
        let ruin = findings.and_then(|it| it.ruin.as_ref());
        let Some(writer) = &mut writer else {
            let json = Object::about(entry)
                .with("states", found.states)
                .with_some("classes", found.counts_classes.then_some(true))
                .with("dead_ends", dead_ends)
                .with("cost", cost.map(Number))
                .with("optimal_routes", routes)
                .with("unique", found.is_unique)
                .with("farthest", farthest.map(Number))
                .with("ruin_cost", ruin.map(|it| Number(it.cost)))
                .with("ruin_moves", ruin.map(|it| &it.moves))
                .with("final", stopped.is_none())
                .with_some("reason", stopped);
            return print(json.line());
        };
        let routes = routes.map(|it| Cell::new(grouped(it), it));
        let unique = found.is_unique.map(|it| it.to_string());
        let mut line = vec![
            count("case", entry.number),
            text("title", &entry.title),
            count("states", found.states),
            number("dead ends", "dead_ends", dead_ends.map(Cell::count)),
            number("cost", "cost", cost.map(Cell::plain)),
            number("optimal routes", "optimal_routes", routes),
            text("unique", &unique.unwrap_or_default()),
            number("farthest", "farthest", farthest.map(Cell::plain)),
            number("ruin", "ruin_cost", ruin.map(|it| Cell::plain(it.cost))),
            text("final", &stopped.is_none().to_string()),
        ];
        line.extend(found.counts_classes.then(|| text("classes", "true")));
        print(writer.write(&Table::of(vec![line])))
    })
}

fn in_words(entry: &Entry, found: &Assessment) -> String {
    let (rows, mut panels) = (found.rows(), found.scenes());
    let row = |(name, value): &(&str, String)| format!("{name:18}{}", printable(value));
    let mut lines = vec![palette().heading(&printable(&entry.label()))];
    lines.extend(rows.iter().map(row));
    let opening = entry.case.opening().filter(|_| !panels.is_empty());
    if let Some(opening) = &opening {
        panels.insert(0, ("start", opening));
        lines.push(String::new());
    }
    lines.join("\n") + "\n" + &Scenery::of(entry).draw(&panels, palette())
}
