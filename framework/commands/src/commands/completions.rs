//! `completions`: a shell's script for the commands, with this program's puzzles and engines.

use clap::builder::PossibleValuesParser;
use clap::{Arg, Args};
use clap_complete::Shell;
use statewalk::Capability;
use statewalk_erased::Catalog;

use crate::output::{Failure, Status, terminal};

const EXAMPLES: &str = "\
Examples:
  source <({program} completions bash)
  {program} completions fish > ~/.config/fish/completions/{program}.fish";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The shell
    shell: Shell,
}

pub(crate) fn run(
    catalog: &Catalog,
    arguments: &Arguments,
    grammar: clap::Command,
    program: &str,
) -> Result<Status, Failure> {
    let engines = catalog.values().flat_map(|plugin| (plugin.engines)());
    let mut engines: Vec<_> = engines.map(|engine| engine.name).collect();
    engines.sort_unstable();
    engines.dedup();
    let with_choices = |argument: Arg| {
        let choices: Vec<_> = match argument.get_long().unwrap_or(argument.get_id().as_str()) {
            "puzzle" => catalog.keys().copied().collect(),
            "engine" => engines.clone(),
            "without" => Capability::ALL
                .iter()
                .map(|capability| capability.name())
                .collect(),
            _ => return argument,
        };
        argument.value_parser(PossibleValuesParser::new(choices))
    };
    let mut grammar = grammar.mut_subcommands(|command| command.mut_args(with_choices));
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut grammar, program, &mut script);
    let mut script = String::from_utf8_lossy(&script).into_owned();
    if arguments.shell == Shell::Bash {
        script = with_files_after_the_puzzle(&script, catalog);
    }
    terminal::print(script).map(|()| Status::Success)
}

/// clap's script for Bash offers the puzzles for every bare word. Offered nothing, Bash lists files.
fn with_files_after_the_puzzle(script: &str, catalog: &Catalog) -> String {
    let puzzles = catalog.keys().copied().collect::<Vec<_>>().join("|");
    let test =
        format!(r#"[[ " ${{COMP_WORDS[*]:0:COMP_CWORD}} " =~ .\ ({puzzles})\  ]] && return 0"#);
    let last_resort = "\n            COMPREPLY=( $(compgen -W";
    script.replace(last_resort, &format!("\n            {test}{last_resort}"))
}
