//! The page and the plots of an experiment.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use statewalk::wording::counted;
use statewalk_erased::AnyCost;
use statewalk_kit::unknown;
use statewalk_views::plot::{self, Measure, Point, Series};
use statewalk_views::table::Table;
use statewalk_views::{Findings, Page};

use super::row::file_name;
use super::standings::Standings;
use super::tables::{self, Audience};
use super::{Record, Row, verdict};
use crate::output::file::{self, Kind};
use crate::output::{Failure, terminal};

/// In all the rows together, so that memory does not grow with the input.
const MOST_POINTS: usize = 500_000;
/// Every plot that a run may draw.
const PLOTS: [&str; 5] = [
    "solved",
    "cost",
    "anytime",
    "versus-time",
    "versus-expansions",
];

#[derive(Debug, Args)]
pub(crate) struct FigureArguments {
    /// Write a page that works offline: the table, the plots and, from `compare`, a player
    #[arg(long, value_name = "FILE")]
    pub(crate) html: Option<PathBuf>,

    /// Write the plots into this folder, as SVG files
    #[arg(long, value_name = "FOLDER")]
    plots: Option<PathBuf>,

    /// A row to plot against another, by its name or its number; give one or two [default: the best]
    #[arg(long, value_name = "ROW", requires = "plots")]
    versus: Vec<String>,
}

impl FigureArguments {
    /// Refuses files that cannot be written, before any work.
    pub(crate) fn reserve(&self) -> Result<(), Failure> {
        if let Some(folder) = &self.plots {
            fs::create_dir_all(folder).map_err(|error| file::unwritable(folder, error))?;
            for name in PLOTS {
                file::reserve(&plot_path(folder, name), Kind::Plot)?;
            }
        }
        (self.html.iter()).try_for_each(|path| file::reserve(path, Kind::Page))
    }
}

fn plot_path(folder: &Path, name: &str) -> PathBuf {
    folder.join(name).with_extension("svg")
}

pub(crate) struct Figures<'a> {
    arguments: &'a FigureArguments,
    pub(crate) page: Option<Page>,
    /// None, if no figure is wanted.
    series: Vec<Series>,
    /// How many cases they hold.
    cases: usize,
    versus: Vec<usize>,
}

impl<'a> Figures<'a> {
    pub(super) fn new(arguments: &'a FigureArguments, rows: &[Row]) -> Result<Self, Failure> {
        let labels: Vec<_> = rows.iter().map(Row::label).collect();
        let place = |name: &String| {
            let named = labels.iter().position(|label| label == name);
            let numbered = || (0..rows.len()).find(|row| (row + 1).to_string() == *name);
            let refusal = || unknown("row", name, labels.iter().map(String::as_str));
            (named.or_else(numbered)).ok_or_else(|| Failure::bad_input(refusal()))
        };
        let versus: Vec<_> = (arguments.versus.iter().map(place)).collect::<Result<_, _>>()?;
        if versus.len() > 2 {
            return Err(Failure::bad_input("--versus takes one row or two"));
        }
        let puzzle = rows.iter().find(|it| !it.config.puzzle.is_empty());
        let puzzle = puzzle.map_or("statewalk", |it| &it.config.puzzle);
        let is_wanted = arguments.html.is_some() || arguments.plots.is_some();
        let series = labels.into_iter().filter(|_| is_wanted).enumerate();
        let series = series.map(|(style, name)| Series {
            name,
            style,
            points: Vec::new(),
        });
        Ok(Self {
            arguments,
            page: arguments.html.as_ref().map(|_| Page::new(puzzle)),
            series: series.collect(),
            cases: 0,
            versus,
        })
    }

    pub(super) fn add(
        &mut self,
        rows: &[Row],
        results: &[Option<&Record>],
        bests: &[Option<AnyCost>],
    ) {
        if let Some((page, first)) = self.page.as_mut().zip(results.iter().flatten().next()) {
            let lines = || tables::case_lines(rows, results, bests, false, Audience::Page);
            page.tabulate(file_name(&first.file), lines);
        }
        if self.cases * self.series.len() >= MOST_POINTS {
            return;
        }
        for ((series, result), best) in self.series.iter_mut().zip(results).zip(bests) {
            if let Some(result) = result.filter(|it| it.was_tried()) {
                let (place, best) = ((self.cases, result.case), best.map(AnyCost::to_f64));
                let point = Point::new(place, &result.answer(), result.fair_seconds(), best);
                series.points.push(point);
            }
        }
        self.cases += 1;
    }

    pub(super) fn write(
        &mut self,
        standings: &Standings,
        mut notes: Vec<String>,
        changes: Option<Table>,
    ) -> Result<(), Failure> {
        let mut ranking = standings.ranking();
        if (self.cases as u64) < standings.cases {
            let note = format!("the plots hold the first {}", counted(self.cases, "case"));
            terminal::note(&note);
            notes.push(note);
        }
        if let Some(folder) = &self.arguments.plots {
            self.write_plots(folder, &ranking)?;
        }
        let Some((path, page)) = self.arguments.html.as_ref().zip(self.page.as_ref()) else {
            return Ok(());
        };
        ranking.extend((0..self.series.len()).filter(|&row| standings.tallies[row].cases() == 0));
        for (rank, row) in ranking.into_iter().enumerate() {
            self.series[row].style = rank;
        }
        let findings = Findings {
            answer: verdict::of(standings),
            summary: tables::by_row(standings, Audience::Page),
            changes,
            notes: &notes,
            series: &self.series,
        };
        file::write(path, page.document(Some(&findings)))
    }

    fn write_plots(&self, folder: &Path, ranking: &[usize]) -> Result<(), Failure> {
        let mut figures = plot::overviews(&self.series);
        let others = ranking.iter().filter(|row| !self.versus.contains(row));
        let mut pair = self
            .versus
            .iter()
            .chain(others)
            .map(|&row| &self.series[row]);
        if let Some((first, second)) = pair.next().zip(pair.next()) {
            figures.extend(Measure::ALL.map(|measure| plot::versus(first, second, measure)));
        }
        PLOTS.into_iter().try_for_each(|name| {
            let path = plot_path(folder, name);
            match figures.iter().find(|it| it.name == name) {
                Some(figure) => file::write(&path, figure.document()),
                // An earlier run's would pass for this one's.
                None => file::remove(&path),
            }
        })
    }
}
