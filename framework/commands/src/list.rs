//! `list`: the puzzles and the engines.

use clap::Args;
use statewalk_kit::Description;
use statewalk_kit::erased::{Catalog, EngineSummary, Plugin};

use crate::failure::{Failure, Status};
use crate::terminal::{self, HEADING};
use crate::{arguments, json};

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
    format: arguments::LineFormat,
}

/// An engine, and the puzzles that have it.
type Offer = (EngineSummary, Vec<&'static str>);

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result<Status, Failure> {
    let plugins = match &arguments.puzzle {
        Some(name) => vec![arguments::plugin(catalog, name)?],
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
        arguments::LineFormat::Text => terminal::print(text(&plugins, &offers))?,
        arguments::LineFormat::Json => terminal::print(json_lines(&plugins, &offers))?,
    }
    Ok(Status::Success)
}

fn text(plugins: &[Plugin], offers: &[Offer]) -> String {
    let bold = terminal::styled(HEADING);
    let mut lines = vec![format!(
        "{bold}Puzzles{bold:#} (give an option with --set KEY=VALUE)"
    )];
    for plugin in plugins {
        lines.push(format!(
            "\n  {bold}{}{bold:#}  {}",
            plugin.name, plugin.about
        ));
        lines.extend(options(plugin.options, ""));
        lines.extend(options(plugin.generator_options, "for generate: "));
    }
    lines.push(format!(
        "\n{bold}Engines{bold:#} (choose one with --engine NAME[:KEY=VALUE,...])\n"
    ));
    let widest =
        |text: fn(&Offer) -> &str| offers.iter().map(|it| text(it).len()).max().unwrap_or(0);
    let (names, guarantees) = (widest(|it| it.0.name), widest(|it| it.0.guarantee));
    for (
        EngineSummary {
            name,
            help,
            guarantee,
            options: settings,
            needs,
        },
        puzzles,
    ) in offers
    {
        let mut about = vec![(*help).to_owned()];
        about.extend(needs.iter().map(|need| format!("needs {need}")));
        if puzzles.len() < plugins.len() {
            about.push(format!("only for {}", puzzles.join(", ")));
        }
        let about = about.join("; ");
        lines.push(format!(
            "  {bold}{name:names$}{bold:#}  {guarantee:guarantees$}  {about}"
        ));
        lines.extend(options(settings, ""));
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

fn json_lines(plugins: &[Plugin], offers: &[Offer]) -> Vec<u8> {
    let describe = |object: &mut json::Object<'_>, options: &[Description]| {
        for option in options {
            object.object(option.name(), |fields| {
                fields
                    .text("help", option.help())
                    .text("allowed", &option.allowed());
                if let Some(default) = option.default_value() {
                    fields.text("default", &default);
                }
            });
        }
    };
    let mut out = Vec::new();
    for plugin in plugins {
        json::line(&mut out, |line| {
            line.text("puzzle", plugin.name)
                .text("about", plugin.about)
                .object("options", |object| describe(object, plugin.options))
                .object("generator_options", |object| {
                    describe(object, plugin.generator_options);
                });
        });
    }
    for (engine, puzzles) in offers {
        json::line(&mut out, |line| {
            line.text("engine", engine.name)
                .text("about", engine.help)
                .text("guarantee", engine.guarantee)
                .texts(
                    "needs",
                    &engine
                        .needs
                        .iter()
                        .map(ToString::to_string)
                        .collect::<Vec<_>>(),
                )
                .texts(
                    "puzzles",
                    &puzzles.iter().map(ToString::to_string).collect::<Vec<_>>(),
                )
                .object("options", |object| describe(object, engine.options));
        });
    }
    out
}
