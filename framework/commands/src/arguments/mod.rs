//! The command line's grammar. Each command keeps its own arguments; those they share are here.

mod limits;
mod selection;
pub(crate) mod values;

use std::io::{self, Write};
use std::path::Path;
use std::process;

use clap::{CommandFactory, FromArgMatches, Parser, ValueEnum};
pub(crate) use limits::{LimitArguments, ThreadArguments};
pub(crate) use selection::Selection;
use statewalk_kit::erased::{Catalog, Plugin};

use crate::failure::{Failure, Status};
use crate::wording::unknown;

/// Solve state-space puzzles, and compare search engines on them
#[derive(Debug, Parser)]
#[command(name = "statewalk", version, max_term_width = 100)]
pub(crate) enum Command {
    /// Answer every case: its cost, -1 if it is unsolvable, or ? if a limit stopped the search
    Solve(crate::solve::Arguments),
    /// Run several engines on the same cases, and print one table
    Compare(crate::compare::Arguments),
    /// Test the puzzle's promises, such as that its heuristic never overestimates, on these cases
    Check(crate::check::Arguments),
    /// Count the reachable states, depth by depth
    Explore(crate::explore::Arguments),
    /// List or count all the optimal routes, or list the cheapest few
    Routes(crate::routes::Arguments),
    /// Write random cases in the puzzle's own format
    Generate(crate::generate::Arguments),
    /// Create a crate with a small working puzzle, to make your own
    New(crate::new::Arguments),
    /// List the puzzles and the engines, with their options and guarantees
    List(crate::list::Arguments),
    /// Write a script that completes these commands in a shell
    Completions(crate::completions::Arguments),
}

/// The formats of a command that prints no table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum LineFormat {
    #[default]
    Text,
    Json,
}

const EXAMPLES: &str = "\
Examples:
  {program} list
  {program} generate {puzzle} --count 100 > cases.txt
  {program} solve {puzzle} cases.txt
  {program} compare {puzzle} cases.txt

Exit codes:
    0  every case was decided
    1  a promise was broken, optimal engines disagreed, or a route did not replay
    2  bad usage, bad input, or a file that cannot be read or written
    3  a limit stopped a search
  130  Ctrl-C";

/// The command that the user typed. Help and bad usage end the process here.
pub(crate) fn parse(catalog: &Catalog) -> Command {
    let matches = grammar(catalog).try_get_matches();
    let command = matches.and_then(|matches| Command::from_arg_matches(&matches));
    command.unwrap_or_else(|message| {
        // clap's own exit would hide that the help could not be written.
        let status = match message.print().and_then(|()| io::stdout().flush()) {
            _ if message.use_stderr() => Status::BadInput,
            Ok(()) => Status::Success,
            Err(error) => Failure::output(&error).report(),
        };
        process::exit(status as i32)
    })
}

/// The grammar, with `{program}` and `{puzzle}` filled in wherever help gives examples.
pub(crate) fn grammar(catalog: &Catalog) -> clap::Command {
    let (program, puzzle) = (program_name(), catalog.keys().next().unwrap_or(&"PUZZLE"));
    let fill = |command: clap::Command| match command.get_after_help().map(ToString::to_string) {
        Some(text) => command.after_help(
            text.replace("{program}", &program)
                .replace("{puzzle}", puzzle),
        ),
        None => command,
    };
    fill(Command::command().after_help(EXAMPLES)).mut_subcommands(fill)
}

/// What this program is called, which is not `statewalk` for a puzzle's own binary.
pub(crate) fn program_name() -> String {
    let path = std::env::args_os().next().unwrap_or_default();
    let name = Path::new(&path).file_stem().and_then(|name| name.to_str());
    name.unwrap_or("statewalk").to_owned()
}

/// The puzzle called `name`.
pub(crate) fn plugin(catalog: &Catalog, name: &str) -> Result<Plugin, Failure> {
    catalog.get(name).copied().ok_or_else(|| {
        let names: Vec<_> = catalog.keys().copied().collect();
        Failure::bad_input(if Path::new(name).is_file() {
            format!(
                "name a puzzle before the file {name}; the choices are: {}",
                names.join(", ")
            )
        } else {
            unknown(name, "puzzle", &names)
        })
    })
}
