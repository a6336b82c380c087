//! The command line's grammar. Each command is a module, with its own arguments.

mod assess;
mod check;
mod compare;
mod completions;
mod experiment;
mod explore;
mod formats;
mod generate;
mod list;
mod new;
mod play;
mod playground;
mod report;
mod routes;
mod solve;
mod verify;

use std::io::{self, Write};
use std::{env, path::Path};

use clap::{CommandFactory, FromArgMatches, Parser};
use statewalk_erased::Catalog;
use statewalk_kit::printable;

use crate::output::{Failure, Result, Status, repeats, terminal};
use crate::running::run;

/// Solve state-space puzzles, and compare search engines on them
#[derive(Parser)]
#[command(name = "statewalk", version, max_term_width = 100)]
enum Command {
    /// Answer every case: its cost, -1 if it is unsolvable, or ? if a limit stopped the search
    Solve(solve::Arguments),
    /// Run several engines on the same cases, and print one table
    Compare(compare::Arguments),
    /// Make the table, the page and the plots from saved comparisons, or hold them to a baseline
    Report(report::Arguments),
    /// Test the puzzle's promises, such as that its heuristic never overestimates, on these cases
    Check(check::Arguments),
    /// Count the reachable states, depth by depth
    Explore(explore::Arguments),
    /// List or count all the optimal routes, or list the cheapest few
    Routes(routes::Arguments),
    /// Replay typed moves, and say whether they solve the case
    Verify(verify::Arguments),
    /// Play the cases in the terminal, with undo and hints
    Play(play::Arguments),
    /// Say what each level is like: its states, its dead ends, and whether its solution is unique
    Assess(assess::Arguments),
    /// Write random cases in the puzzle's own format
    Generate(generate::Arguments),
    /// Create a crate with a small working puzzle, to make your own
    New(new::Arguments),
    /// Build a web page on which to design and solve levels of these puzzles
    Playground(playground::Arguments),
    /// List the puzzles and the engines, with their options and guarantees
    List(list::Arguments),
    /// Write a script that completes these commands in a shell
    Completions(completions::Arguments),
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
  130  Ctrl-C, SIGTERM or SIGHUP";

/// Runs the command that the user typed, and gives the exit code.
pub(crate) fn run(catalog: &Catalog) -> u8 {
    let matches = grammar(catalog).try_get_matches();
    let end = match matches.and_then(|matches| Command::from_arg_matches(&matches)) {
        Ok(command) => dispatch(catalog, &command),
        Err(message) => print_usage(&message),
    };
    repeats::summarise();
    if let Err(failure) = end {
        terminal::report(&failure);
        // Whatever was found before, the input was not all read.
        if let Failure::BadInput(_) = failure {
            Status::BadInput.set();
        }
    }
    run::finish()
}

/// clap's own exit would hide that the help could not be written, and would echo a control or
/// direction character as it was typed.
fn print_usage(message: &clap::Error) -> Result {
    let mut typed = env::args_os().map(|it| it.to_string_lossy().into_owned());
    if !message.use_stderr() {
        (message.print().and_then(|()| io::stdout().flush())).map_err(Failure::output)
    } else if typed.all(|it| printable(&it) == it) {
        Status::BadInput.raise();
        message.print().or(Ok(()))
    } else {
        let text = message.to_string();
        let lines = text.trim_start_matches("error: ").lines().map(printable);
        Err(Failure::BadInput(lines.collect::<Vec<_>>().join("\n")))
    }
}

fn dispatch(catalog: &Catalog, command: &Command) -> Result {
    use Command::{Check, Compare, Report, Verify};

    if let Compare(_) | Report(_) | Check(_) | Verify(_) = command {
        // The exit code is their verdict on the whole input.
        terminal::outlast_reader();
    }
    match command {
        Command::Solve(arguments) => solve::run(catalog, arguments),
        Command::Compare(arguments) => compare::run(catalog, arguments),
        Command::Report(arguments) => report::run(catalog, arguments),
        Command::Check(arguments) => check::run(catalog, arguments),
        Command::Explore(arguments) => explore::run(catalog, arguments),
        Command::Routes(arguments) => routes::run(catalog, arguments),
        Command::Verify(arguments) => verify::run(catalog, arguments),
        Command::Play(arguments) => play::run(catalog, arguments),
        Command::Assess(arguments) => assess::run(catalog, arguments),
        Command::Generate(arguments) => generate::run(catalog, arguments),
        Command::New(arguments) => new::run(arguments),
        Command::Playground(arguments) => playground::run(arguments, &program_name()),
        Command::List(arguments) => list::run(catalog, arguments),
        Command::Completions(it) => {
            completions::run(catalog, it, grammar(catalog), &program_name())
        }
    }
}

/// The grammar, with `{program}` and `{puzzle}` filled in wherever help gives examples.
fn grammar(catalog: &Catalog) -> clap::Command {
    let (program, puzzle) = (program_name(), catalog.keys().next().unwrap_or(&"PUZZLE"));
    let fill = |command: clap::Command| {
        let text = command.get_after_help().map(ToString::to_string);
        let text = text.map(|it| {
            it.replace("{program}", &program)
                .replace("{puzzle}", puzzle)
        });
        text.into_iter().fold(command, clap::Command::after_help)
    };
    fill(Command::command().after_help(EXAMPLES)).mut_subcommands(fill)
}

/// What this program is called, which is not `statewalk` for a puzzle's own binary.
fn program_name() -> String {
    let path = env::args_os().next().unwrap_or_default();
    let name = Path::new(&path).file_stem().and_then(|name| name.to_str());
    printable(name.unwrap_or("statewalk")).into_owned()
}
