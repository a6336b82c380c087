//! `--from`: variations of a level that the user has.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use statewalk::wording::counted;
use statewalk_erased::{AnyCost, Catalog, Cells, Entry, Variations};
use statewalk_kit::{Drawing, Encoding, Position, Symbols};

use super::judge::{Judge, Verdict};
use super::sieve::{Sieve, Supply};
use super::{Arguments, draft::print_if_right};
use crate::output::{Failure, Result, print, terminal};
use crate::running::{Source, SourceArguments, run, values, watchdog::Work};

#[derive(Args)]
#[command(next_help_heading = "Variations")]
pub(super) struct VariationArguments {
    /// Vary the level in this file, in place of making random ones; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    pub(super) from: Option<PathBuf>,

    /// Which of the file's levels
    #[arg(long, value_name = "N", default_value_t = 1, requires = "from", value_parser = clap::value_parser!(u64).range(1..))]
    case: u64,

    /// Cells that must stay: ROW,COLUMN counted from 0, a block such as 0-2,4-, or the symbols that
    /// they show; repeatable, or separated by spaces or semicolons
    #[arg(
        long,
        value_name = "CELLS",
        requires = "from",
        allow_hyphen_values = true
    )]
    lock: Vec<String>,

    /// Take away all that can go while the optimum stays the same
    #[arg(long, requires = "from")]
    simplest: bool,

    /// The file draws with other symbols: pairs of its own and the puzzle's, such as 'X=# *=$'
    #[arg(
        long,
        value_name = "PAIRS",
        requires = "from",
        allow_hyphen_values = true
    )]
    symbols: Option<Symbols>,

    /// The file's encoding, such as gbk or latin1 [default: UTF-8, or UTF-16 with a byte order mark]
    #[arg(long, value_name = "LABEL", requires = "from")]
    encoding: Option<Encoding>,
}

pub(super) fn run(catalog: &Catalog, arguments: &Arguments, file: &Path) -> Result {
    let (own, filters) = (&arguments.variations, &arguments.filters);
    if own.simplest && arguments.count > 1 {
        bail!("--simplest writes one level: leave out --count");
    }
    let source = SourceArguments {
        puzzle: arguments.puzzle.clone(),
        files: vec![file.to_owned()],
        settings: arguments.settings.clone(),
        cases: vec![own.case..=own.case],
        keep_going: false,
        encoding: own.encoding,
        symbols: own.symbols.clone(),
    };
    let mut source = Source::new(catalog, &source, &filters.limits)?;
    source.keeps_drawings = true;
    let (entry, plugin) = (source.all()?.pop().ok_or(Failure::Halted)?, source.plugin);
    let (label, puzzle) = (entry.label(), plugin.name);
    let refusal = format!("{label} cannot be varied");
    let Some(drawing) = entry.drawing.as_deref().cloned() else {
        bail!("{refusal}: {puzzle} does not draw it with one symbol a cell");
    };
    let locked = locked(&own.lock, &drawing)?;
    let variations = Variations::new(plugin, source.options.clone(), drawing, &locked);
    let mut variations = variations.or_else(|cause| bail!("{refusal}: {cause}"))?;

    let (judge, original) = (Judge::new(filters)?, variations.original().clone());
    let verdict = judge.verdict(entry, &|_| true)?;
    if let Some(mut again) = variations.read(&original)
        && let (Some(cost), Some(again)) = (verdict.cost(), judge.optimum(&mut again)?.cost())
        && !cost.is_close_to(again)
    {
        bail!("{refusal}: its optimum is {cost}, and that of its drawing alone {again}");
    }
    variations.hear(&original, verdict);
    if own.simplest && filters.hardest_of.is_none() && filters.min_cost.is_none() {
        let stop = format!("{label}: a limit stopped its search; --max-expanded allows more");
        return match verdict {
            Verdict::Passed(cost) => simplify(&variations, original, cost, &judge),
            Verdict::Failed(None) => bail!("{refusal}: it has no solution to keep"),
            Verdict::Failed(Some(_)) => bail!("{refusal}: its solution is not unique"),
            Verdict::Undecided(_) => Err(Failure::Stopped(stop)),
        };
    }
    let sieve = Sieve::run(&mut variations, &judge, arguments)?;
    let (levels, costs) = sieve.chosen();
    let mut write = |out: &mut dyn Write| {
        let text = variations.file(levels.iter().copied());
        out.write_all(text.as_bytes()).map(|()| true)
    };
    match levels[..] {
        [] => {}
        [level] if own.simplest => simplify(&variations, level.clone(), costs[0], &judge)?,
        _ if print_if_right(&mut write, (plugin, &source.options), &costs, &judge)? => {}
        _ => bail!("{refusal}: several levels cannot share a file; ask for --count 1"),
    }
    sieve.end()
}

/// Prints the simplest level that `cells` lead to, which has the optimum `cost` and passes the filters.
fn simplify(variations: &Variations, mut cells: Cells, cost: AnyCost, judge: &Judge<'_>) -> Result {
    let doubt = |cause: &str| Failure::Stopped(format!("this may not be the simplest: {cause}"));
    let (mut tried, mut undecided) = (0_u64, 0_u64);
    let reading = Work::unstoppable("reading simpler levels");
    let end = variations.simplify(&mut cells, |entry| {
        reading.pause();
        tried += 1;
        terminal::progress(None, || counted(tried, "simpler level") + " tried");
        let verdict = judge.verdict(entry, &|it| it.is_close_to(cost))?;
        undecided += u64::from(matches!(verdict, Verdict::Undecided(_)));
        if run::is_late() {
            return Err(doubt("the total time ran out"));
        }
        reading.resume();
        Ok(matches!(verdict, Verdict::Passed(_)))
    });
    drop(reading);
    print(variations.file([&cells])).and(end)?;
    let levels = counted(undecided, "simpler level");
    let cause = format!("a limit stopped the search of {levels}; --max-expanded allows more");
    (undecided == 0).then_some(()).ok_or_else(|| doubt(&cause))
}

impl Supply for Variations {
    type Candidate = Cells;
    /// So many variations are made of one level before the climb moves on, for any number of threads.
    const BROOD: Option<usize> = Some(16);

    fn make(&self, seed: u64) -> Result<Option<(Cells, u64, Entry)>> {
        let hash = |cells: &Cells| BuildHasherDefault::<DefaultHasher>::new().hash_one(cells);
        Ok((self.vary(seed)).map(|(cells, entry)| (cells.clone(), hash(&cells), entry)))
    }

    fn hear(&mut self, cells: &Cells, verdict: Verdict) {
        let has_passed = matches!(verdict, Verdict::Passed(_));
        self.offer(cells, (has_passed, verdict.cost().map(AnyCost::to_f64)));
    }
}

/// The cells that the values of `--lock` name.
fn locked(values: &[String], drawing: &Drawing) -> Result<Vec<Position>> {
    let (cells, mut locked) = (drawing.cells(), Vec::new());
    let last = cells.bottom_right();
    for word in values.iter().flat_map(|it| it.split([' ', ';'])) {
        let sides = word.split_once(',').unwrap_or_default();
        if let (Some(rows), Some(columns)) = (values::range(sides.0), values::range(sides.1)) {
            let is_in = |it: &Position| {
                rows.contains(&it.row.into()) && columns.contains(&it.column.into())
            };
            let fits = |end: u64, last: u32| end <= last.into() || end == u64::MAX;
            let is_inside = fits(*rows.end(), last.row) && fits(*columns.end(), last.column);
            if !is_inside || !cells.positions().any(|it| is_in(&it)) {
                let (row, column) = (last.row, last.column);
                bail!("--lock {word}: the level's cells are 0,0 to {row},{column}");
            }
            locked.extend(cells.positions().filter(is_in));
        } else if word.chars().all(|it| cells.find(&it).is_some()) {
            locked.extend(cells.positions().filter(|&it| word.contains(cells[it])));
        } else {
            let forms = "ROW,COLUMN, a block such as 0-2,4-, or symbols that the level shows";
            bail!("--lock {word}: write {forms}");
        }
    }
    Ok(locked)
}
