//! `list`: the puzzles and the engines.

use clap::Args;
use indexmap::IndexMap;
use statewalk_erased::{Catalog, EngineSummary, Plugin};
use statewalk_kit::Description;

use super::formats::LineFormat;
use crate::output::{Object, Result, palette, print};
use crate::running::source;

const EXAMPLES: &str = "\
Examples:
  {program} list
  {program} list {puzzle} --format json";

#[derive(Args)]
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

pub(crate) fn run(catalog: &Catalog, arguments: &Arguments) -> Result {
    let plugins = match &arguments.puzzle {
        Some(name) => vec![source::plugin(catalog, name)?],
        None => catalog.values().copied().collect(),
    };
    let mut offers = IndexMap::<_, Offer>::new();
    for plugin in &plugins {
        for engine in (plugin.engines)() {
            let offer = offers.entry((engine.name, engine.help));
            offer.or_insert((engine, Vec::new())).1.push(plugin.name);
        }
    }
    let mut offers: Vec<_> = offers.into_values().collect();
    offers.sort_by_key(|(_, puzzles)| puzzles.len() < plugins.len());
    print(match arguments.format {
        LineFormat::Text => text(&plugins, &offers),
        LineFormat::Json => json(&plugins, &offers),
    })
}

fn text(plugins: &[Plugin], offers: &[Offer]) -> String {
    let bold = |text: &str| palette().heading(text);
    let option = |it: &Description, purpose: &str| {
        let value = it.default_value().unwrap_or("...".to_owned());
        let (example, help) = (format!("{}={value}", it.name()), it.help());
        format!("    {example:18}  {purpose}{help} ({})", it.allowed())
    };
    let mut lines = vec![bold("Puzzles") + " (give an option with --set KEY=VALUE)"];
    for plugin in plugins {
        lines.push(format!("\n  {}  {}", bold(plugin.name), plugin.about));
        lines.extend(plugin.options.iter().map(|it| option(it, "")));
        lines.extend((plugin.generator_options.iter()).map(|it| option(it, "for generate: ")));
    }
    lines.push(String::new());
    lines.push(bold("Engines") + " (choose one with --engine NAME[:KEY=VALUE,...])\n");
    let widest = |width: fn(&Offer) -> usize| offers.iter().map(width).fold(0, usize::max);
    let names = widest(|it| it.0.name.len());
    let guarantees = widest(|it| it.0.guarantee.len());
    for (engine, puzzles) in offers {
        let mut about = vec![engine.help.to_owned()];
        about.extend(engine.needs.iter().map(|need| format!("needs {need}")));
        if puzzles.len() < plugins.len() {
            about.push(format!("only for {}", puzzles.join(", ")));
        }
        let (name, about) = (bold(&format!("{:names$}", engine.name)), about.join("; "));
        let guarantee = engine.guarantee;
        lines.push(format!("  {name}  {guarantee:guarantees$}  {about}"));
        lines.extend(engine.options.iter().map(|it| option(it, "")));
    }
    lines.join("\n") + "\n\nThe fewest moves are optimal where every move costs the same.\n"
}

fn json(plugins: &[Plugin], offers: &[Offer]) -> String {
    let add = |all: Object, it: &Description| {
        let fields = Object::default().with("help", it.help());
        let fields = fields.with("allowed", it.allowed());
        all.with(it.name(), fields.with_some("default", it.default_value()))
    };
    let by_name = |options: &[Description]| options.iter().fold(Object::default(), add);
    let puzzles = plugins.iter().map(|plugin| {
        Object::versioned()
            .with("puzzle", plugin.name)
            .with("about", plugin.about)
            .with("options", by_name(plugin.options))
            .with("generator_options", by_name(plugin.generator_options))
    });
    let engines = offers.iter().map(|(engine, puzzles)| {
        let needs: Vec<_> = engine.needs.iter().map(|need| need.name()).collect();
        Object::versioned()
            .with("engine", engine.name)
            .with("about", engine.help)
            .with("guarantee", engine.guarantee)
            .with("needs", needs)
            .with("puzzles", puzzles)
            .with("options", by_name(engine.options))
    });
    puzzles.chain(engines).map(|it| it.line()).collect()
}
