//! All the cases at once, with what lets processes make sure that they have the same.

use statewalk::Limits;
use statewalk::wording::counted;
use statewalk_cluster::{Digest, Task};
use statewalk_erased::{Entry, Preparer, Purpose};
use statewalk_kit::{Input, ReadError};

use crate::output::Failure;
use crate::running::source::Source;
use crate::running::{interrupt, prepare};

/// The chosen cases, and a digest of the text in which encodings and line ends do not count.
pub(super) fn read(source: &Source, preparer: &Preparer) -> Result<(Vec<Entry>, Digest), Failure> {
    let (mut entries, mut digest) = (Vec::new(), Digest::default());
    source.each_through(
        |input| digested(input, &mut digest),
        |case| {
            let advice = "--hosts takes only sound cases: choose them with --case";
            let mut entry = case.map_err(|_| Failure::bad_input(advice))?;
            prepare::prepare(&mut entry, preparer, Purpose::Moves).map(|()| entries.push(entry))
        },
    )?;
    Ok((entries, digest))
}

/// Reads `input` to its end, and gives another with the same text.
fn digested(mut input: Input, digest: &mut Digest) -> Result<Input, ReadError> {
    let mut text = String::new();
    while let Some(line) = input.line()? {
        text.extend([line.text(), "\n"]);
    }
    digest.add(text.trim_end_matches('\n').as_bytes());
    let again = Input::from_text(input.name(), text);
    Ok(match input.path() {
        Some(path) => again.with_path(path),
        None => again,
    })
}

/// What all processes must have in common. Of several differences, the first is the likely cause.
pub(super) fn settings(
    source: &Source,
    task: &Task,
    entries: &[Entry],
    input: Digest,
) -> Vec<(&'static str, String)> {
    let (mut numbers, mut rules) = (Digest::default(), Digest::default());
    let limits = Limits::new().cancelled_by(interrupt::halt());
    let limits = limits.memory(task.max_memory.unwrap_or(usize::MAX));
    for entry in entries {
        numbers.add(&entry.number.to_le_bytes());
        rules.add_sample(&*entry.case, &limits);
    }
    let mut without: Vec<_> = task.without.iter().map(|it| it.name()).collect();
    without.sort_unstable();
    without.dedup();
    let without = (!without.is_empty()).then(|| without.join(","));
    let command = if task.seeks_goal { "solve" } else { "explore" };
    let (time, cases) = (task.time_limit, counted(entries.len(), "case"));
    vec![
        ("command", command.to_owned()),
        ("puzzle", source.plugin.name.to_owned()),
        ("options", options_in_force(source)),
        ("--symbols", format!("{:?}", source.symbols)),
        ("input", input.to_string()),
        ("--case", format!("{cases} with {numbers}")),
        ("--time-limit", given(time.map(|it| format!("{it:?}")))),
        ("--max-expanded", given(task.max_expanded)),
        ("--max-cost", given(task.max_cost)),
        ("--without", given(without)),
        ("rules, or a file that the input names", rules.to_string()),
    ]
}

fn given(value: Option<impl ToString>) -> String {
    value.map_or_else(|| "none".to_owned(), |value| value.to_string())
}

/// The value of each of the puzzle's options, whether it was given or is the default.
fn options_in_force(source: &Source) -> String {
    let values = source.options.in_force(source.plugin.options);
    let values = values.map(|(name, value)| format!("{name}={value}"));
    values.collect::<Vec<_>>().join(" ")
}
