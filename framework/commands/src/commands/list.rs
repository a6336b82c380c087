//! `list`: the puzzles and the engines.

use clap::Args;
use indexmap::IndexMap;
use serde::Serialize;
use statewalk_erased::{Catalog, EngineSummary, Plugin};
use statewalk_kit::Description;

use super::formats::LineFormat;
use crate::output::{Failure, Status, json, terminal};
use crate::running::{pictures, source};

const EXAMPLES: &str = "\
Examples:
  {program} list
  {program} list {puzzle} --format json";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// Only this puzzle, and its engines
    puzzle: Option<String>,

    /// How to print the list
    #[arg(long, value_enum, default_value_t)]
    format: LineFormat,
}

/// An engine, and the puzzles that have it.
type Offer = (EngineSummary, Vec<&'static str>);

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result<Status, Failure> {
    let plugins = match &arguments.puzzle {
        Some(name) => vec![source::plugin(catalog, name)?],
        None => catalog.values().copied().collect(),
    };
    let mut offers: Vec<Offer> = Vec::new();
    for plugin in &plugins {
        for engine in (plugin.engines)() {
            let is_same =
                |known: &EngineSummary| (known.name, known.help) == (engine.name, engine.help);
            match offers.iter_mut().find(|(known, _)| is_same(known)) {
                Some((_, puzzles)) => puzzles.push(plugin.name),
                None => offers.push((engine, vec![plugin.name])),
            }
        }
    }
    offers.sort_by_key(|(_, puzzles)| puzzles.len() < plugins.len());
    match arguments.format {
        LineFormat::Text => terminal::print(text(&plugins, &offers))?,
        LineFormat::Json => terminal::print(json_lines(&plugins, &offers))?,
    }
    Ok(Status::Success)
}

fn text(plugins: &[Plugin], offers: &[Offer]) -> String {
    let bold = |text: &str| pictures::palette().heading(text);
    let mut lines = vec![bold("Puzzles") + " (give an option with --set KEY=VALUE)"];
    for plugin in plugins {
        lines.push(format!("\n  {}  {}", bold(plugin.name), plugin.about));
        lines.extend(options(plugin.options, ""));
        lines.extend(options(plugin.generator_options, "for generate: "));
    }
    lines.push(format!(
        "\n{} (choose one with --engine NAME[:KEY=VALUE,...])\n",
        bold("Engines")
    ));
    let widest =
        |text: fn(&Offer) -> &str| offers.iter().map(|it| text(it).len()).max().unwrap_or(0);
    let (names, guarantees) = (widest(|it| it.0.name), widest(|it| it.0.guarantee));
    for (engine, puzzles) in offers {
        let mut about = vec![engine.help.to_owned()];
        about.extend(engine.needs.iter().map(|need| format!("needs {need}")));
        if puzzles.len() < plugins.len() {
            about.push(format!("only for {}", puzzles.join(", ")));
        }
        let (name, about) = (bold(&format!("{:names$}", engine.name)), about.join("; "));
        lines.push(format!(
            "  {name}  {:guarantees$}  {about}",
            engine.guarantee
        ));
        lines.extend(options(engine.options, ""));
    }
    lines.push("\nThe fewest moves are optimal where every move costs the same.\n".to_owned());
    lines.join("\n")
}

fn options(descriptions: &[Description], purpose: &str) -> Vec<String> {
    let line = |option: &Description| {
        let example = format!(
            "{}={}",
            option.name(),
            option.default_value().as_deref().unwrap_or("...")
        );
        format!(
            "    {example:18}  {purpose}{} ({})",
            option.help(),
            option.allowed()
        )
    };
    descriptions.iter().map(line).collect()
}

#[derive(Serialize)]
#[serde(untagged)]
enum Line<'a> {
    Puzzle {
        puzzle: &'a str,
        about: &'a str,
        options: IndexMap<&'a str, OptionFields>,
        generator_options: IndexMap<&'a str, OptionFields>,
    },
    Engine {
        engine: &'a str,
        about: &'a str,
        guarantee: &'a str,
        needs: Vec<&'a str>,
        puzzles: &'a [&'a str],
        options: IndexMap<&'a str, OptionFields>,
    },
}

#[derive(Serialize)]
struct OptionFields {
    help: &'static str,
    allowed: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    default: Option<String>,
}

fn json_lines(plugins: &[Plugin], offers: &[Offer]) -> Vec<u8> {
    let fields = |option: &Description| OptionFields {
        help: option.help(),
        allowed: option.allowed(),
        default: option.default_value(),
    };
    let by_name = |all: &[Description]| all.iter().map(|it| (it.name(), fields(it))).collect();
    let puzzles = plugins.iter().map(|plugin| Line::Puzzle {
        puzzle: plugin.name,
        about: plugin.about,
        options: by_name(plugin.options),
        generator_options: by_name(plugin.generator_options),
    });
    let engines = offers.iter().map(|(engine, puzzles)| Line::Engine {
        engine: engine.name,
        about: engine.help,
        guarantee: engine.guarantee,
        needs: engine.needs.iter().map(|need| need.name()).collect(),
        puzzles,
        options: by_name(engine.options),
    });
    let lines = puzzles.chain(engines);
    lines.flat_map(|line| json::line(None, line)).collect()
}
