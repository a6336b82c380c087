//! The page and the plots of an experiment.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use statewalk::wording::counted;
use statewalk_erased::AnyCost;
use statewalk_kit::unknown;
use statewalk_views::plot::{self, Measure, Point, Series};
use statewalk_views::{Findings, Page, table::Table};

use super::standings::Standings;
use super::tables::{self, Audience, Case};
use super::{Row, row::file_name, verdict};
use crate::output::{Kind, Result, file};

/// In all the rows together, so that memory does not grow with the input.
const MOST_POINTS: usize = 500_000;
/// Every plot that a run may draw.
const PLOTS: &str = "solved cost anytime versus-time versus-expansions";

#[derive(Args)]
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
    pub(crate) fn reserve(&self) -> Result {
        ensure!(self.versus.len() <= 2, "--versus takes one row or two");
        if let Some(folder) = &self.plots {
            fs::create_dir_all(folder).map_err(file::unwritable(folder))?;
            plots(folder).try_for_each(|it| file::reserve(Some(&it.1), Kind::Plot))?;
        }
        file::reserve(self.html.as_deref(), Kind::Page)
    }
}

/// Each plot's name and file.
fn plots(folder: &Path) -> impl Iterator<Item = (&str, PathBuf)> {
    (PLOTS.split(' ')).map(|name| (name, folder.join(format!("{name}.svg"))))
}

#[derive(Default)]
pub(crate) struct Figures {
    pub(crate) page: Option<Page>,
    /// None, if no figure is wanted.
    series: Vec<Series>,
    /// How many cases they hold.
    cases: usize,
    versus: Vec<usize>,
}

impl Figures {
    pub(super) fn new(arguments: &FigureArguments, rows: &[Row]) -> Result<Self> {
        let mut figures = Self::default();
        let labels: Vec<_> = rows.iter().map(Row::label).collect();
        for name in &arguments.versus {
            let numbered = (0..rows.len()).find(|row| (row + 1).to_string() == *name);
            match labels.iter().position(|it| it == name).or(numbered) {
                Some(row) => figures.versus.push(row),
                None => bail!("{}", unknown("row", name, labels.iter().map(|it| &**it))),
            }
        }
        let puzzle = rows.iter().find(|it| !it.config.puzzle.is_empty());
        let puzzle = puzzle.map_or("statewalk", |it| &it.config.puzzle);
        figures.page = arguments.html.as_ref().map(|_| Page::new(puzzle));
        let series = |(style, name)| Series {
            name,
            style,
            points: Vec::new(),
        };
        if arguments.html.is_some() || arguments.plots.is_some() {
            figures.series = labels.into_iter().enumerate().map(series).collect();
        }
        Ok(figures)
    }

    pub(super) fn add(&mut self, case: &Case<'_>) {
        if let (Some(page), Some(first)) = (&mut self.page, case.results.iter().flatten().next()) {
            let lines = || tables::by_result(case, false, Audience::Page);
            page.tabulate(file_name(&first.file), lines);
        }
        if self.cases * self.series.len() < MOST_POINTS {
            for (row, series) in self.series.iter_mut().enumerate() {
                let (place, best) = (self.cases, case.bests[row].map(AnyCost::to_f64));
                let tried = case.results[row].filter(|it| it.was_tried());
                let point = tried
                    .map(|it| Point::new((place, it.case), &it.answer(), it.fair_seconds(), best));
                series.points.extend(point);
            }
            self.cases += 1;
        }
    }

    /// Says so if the plots leave cases out.
    pub(super) fn note(&self, cases: u64) -> Option<String> {
        let held = counted(self.cases, "case");
        ((self.cases as u64) < cases).then(|| format!("the plots hold the first {held}"))
    }

    pub(super) fn write(
        mut self,
        arguments: &FigureArguments,
        standings: &Standings,
        notes: &[String],
        changes: Option<Table>,
    ) -> Result {
        let mut ranking = standings.ranking();
        if let Some(folder) = &arguments.plots {
            self.write_plots(folder, &ranking)?;
        }
        let (Some(path), Some(page)) = (&arguments.html, &self.page) else {
            return Ok(());
        };
        ranking.extend((0..self.series.len()).filter(|&row| standings.tallies[row].cases == 0));
        for (rank, row) in ranking.into_iter().enumerate() {
            self.series[row].style = rank;
        }
        let findings = Findings {
            answer: verdict::of(standings),
            summary: tables::by_row(standings, Audience::Page),
            changes,
            notes,
            series: &self.series,
        };
        file::write(path, &page.document(Some(&findings)))
    }

    fn write_plots(&self, folder: &Path, ranking: &[usize]) -> Result {
        let mut figures = plot::overviews(&self.series);
        let others = ranking.iter().filter(|row| !self.versus.contains(row));
        let mut pair = self.versus.iter().chain(others).map(|&it| &self.series[it]);
        if let Some((first, second)) = pair.next().zip(pair.next()) {
            figures.extend(Measure::ALL.map(|measure| plot::versus(first, second, measure)));
        }
        let figure = |name| figures.iter().find(|it| it.name == name);
        plots(folder).try_for_each(|(name, path)| match figure(name) {
            Some(figure) => file::write(&path, &figure.document()),
            // An earlier run's would pass for this one's.
            None => file::remove(&path).map_err(file::unwritable(&path)),
        })
    }
}
