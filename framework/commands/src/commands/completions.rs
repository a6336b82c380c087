//! `completions`: a shell's script for the commands, with this program's puzzles and engines.

use std::collections::BTreeSet;

use clap::{Arg, Args, Command, builder::PossibleValuesParser};
use clap_complete::Shell;
use statewalk::Capability;
use statewalk_erased::Catalog;

use crate::output::{Result, print};

const EXAMPLES: &str = "\
Examples:
  source <({program} completions bash)
  {program} completions fish > ~/.config/fish/completions/{program}.fish";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The shell
    shell: Shell,
}

pub(crate) fn run(catalog: &Catalog, given: &Arguments, grammar: Command, program: &str) -> Result {
    let puzzles: Vec<_> = catalog.keys().copied().collect();
    let engines = catalog.values().flat_map(|plugin| (plugin.engines)());
    let engines: BTreeSet<_> = engines.map(|engine| engine.name).collect();
    let with_choices = |argument: Arg| {
        let choices: Vec<_> = match argument.get_long().unwrap_or(argument.get_id().as_str()) {
            "puzzle" => puzzles.clone(),
            "engine" => engines.iter().copied().collect(),
            "without" => Capability::ALL.iter().map(|it| it.name()).collect(),
            _ => return argument,
        };
        argument.value_parser(PossibleValuesParser::new(choices))
    };
    let mut grammar = grammar.mut_subcommands(|command| command.mut_args(with_choices));
    let mut script = Vec::new();
    clap_complete::generate(given.shell, &mut grammar, program, &mut script);
    // clap's script for Bash offers the puzzles for every bare word. Offered nothing, Bash lists files.
    let (indent, puzzles) = ("\n            ", puzzles.join("|"));
    let test = format!(r#"[[ " ${{COMP_WORDS[*]:0:COMP_CWORD}} " =~ .\ ({puzzles})\  ]]"#);
    let last_resort = format!("{indent}COMPREPLY=( $(compgen -W");
    let guarded = format!("{indent}{test} && return 0{last_resort}");
    print(String::from_utf8_lossy(&script).replace(&last_resort, &guarded))
}
