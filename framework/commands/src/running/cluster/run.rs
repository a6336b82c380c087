//! Reading the cases, connecting to the other processes, and searching each case with them.

use std::collections::BTreeSet;

use statewalk::{Census, Guarantee, StopReason, wording::counted};
use statewalk_cluster::{Cluster, ClusterError, Digest, End, Findings, Hosts, Member, Task};
use statewalk_erased::{Answer, Ending, Entry, Purpose};
use statewalk_kit::Input;
use statewalk_views::units::bytes;

use super::{ClusterArguments, Print};
use crate::output::{Failure, Result, Status, terminal};
use crate::running::searcher::{explain_stop, progress};
use crate::running::{Source, input, prepare, run, watchdog::Work};

/// Each process searches on as many threads as rayon's pool has.
pub(crate) fn run(arguments: &ClusterArguments, source: &Source, mut output: Print<'_>) -> Result {
    // The peers need this process to the end.
    terminal::outlast_reader();
    let (path, limits) = (arguments.hosts.clone().unwrap_or_default(), &source.limits);
    let hosts = Hosts::read(&mut Input::open(&path)?.on_warning(|it| warning!("{it}")))?;
    let (process, last) = (arguments.process.unwrap_or(0), hosts.addresses().len() - 1);
    if process > last {
        bail!("there is no process {process}: they are counted from 0, and the last is {last}");
    }
    let mut task = Task {
        seeks_goal: matches!(output, Print::Answer(..)),
        without: limits.without.clone(),
        time_limit: limits.time_limit,
        max_expanded: limits.max_expanded,
        max_memory: Some(run::memory()),
        max_cost: limits.max_cost,
    };
    let text = digest(source)?;
    // After a failure, workers may still be at a case while the program ends.
    let entries = &*read(source, &task, matches!(output, Print::Answer(_, false)))?.leak();
    let (name, patience) = (hosts.name(process), arguments.connect_timeout);
    let patience = run::cap(Some(patience)).unwrap_or(patience);
    if last > 0 {
        note!("{name} waits up to {patience:?} for the others");
    }
    let member = Member {
        settings: settings(source, &task, entries, text),
        hosts,
        process,
        threads: rayon::current_num_threads(),
        connect_timeout: patience,
        peer_timeout: arguments.peer_timeout,
        cancel: run::halt().clone(),
    };
    let cluster = Cluster::join(&member).map_err(|error| failure("", error))?;
    let (workers, mut held) = (counted(cluster.threads(), "thread"), 0);
    note!("all have met, and each searches on {workers}");
    for entry in entries {
        task.time_limit = run::cap(limits.time_limit);
        // It keeps to the memory by its own counts, so the watchdog need only know of it.
        let search = Work::searches();
        search.resume();
        let findings = cluster.search(&*entry.case, &task, &mut progress(entry));
        drop(search);
        let findings = findings.map_err(|it| failure(&(entry.label() + ": no result: "), it))?;
        let stopped = warn_of_stop(entry, &findings, &member.hosts, &task);
        held = held.max(findings.held);
        if process == 0 {
            print(&mut output, entry, findings, stopped, &task)?;
        }
        if stopped == Some(StopReason::Cancelled) {
            run::interrupt(false);
            break;
        }
    }
    let sent = bytes(cluster.finish().map_err(|error| failure("", error))?);
    let held = counted(held, "state");
    note!("{name} held at most {held}, and sent {sent}");
    Ok(())
}

/// A digest of the inputs' text, in which encodings and line ends do not count.
fn digest(source: &Source) -> Result<Digest> {
    let mut digest = Digest::default();
    for path in &source.arguments.files {
        input::hold(path)?;
        let input = Input::from_reader(input::name(path), input::open(path)?);
        let mut input = input.with_encoding(source.arguments.encoding);
        let mut text = String::new();
        while let Some(line) = input.line()? {
            text.extend([line.text(), "\n"]);
        }
        digest.add(text.trim_end_matches('\n').as_bytes());
    }
    Ok(digest)
}

/// All the cases, prepared, unless one cannot be searched across machines.
fn read(source: &Source, task: &Task, needs_optimum: bool) -> Result<Vec<Entry>> {
    // Whether a case is prepared must not depend on one machine's speed.
    let (mut preparer, mut entries) = (source.limits.preparer(), Vec::new());
    (preparer.time_limit, preparer.shared_tables) = (None, None);
    source.read(&mut |found| {
        let Ok(mut entry) = found else {
            bail!("--hosts takes only sound cases: choose them with --case");
        };
        prepare(&mut entry, &preparer, Purpose::Moves)?;
        let (case, is_uniform) = (entry.label(), task.is_uniform(&*entry.case));
        if entry.case.width().is_none() {
            let advice = "leave out --hosts, or give it the method `SearchProblem::packing`";
            bail!("{case}: the puzzle does not say how a state becomes bytes; {advice}");
        } else if task.max_cost.is_some() && !is_uniform {
            bail!("{case}: --max-cost goes with --hosts only where every move costs the same");
        } else if needs_optimum && !is_uniform {
            let advice = "add --engine bfs to accept that";
            bail!("{case}: --hosts finds the fewest moves, which here may cost more; {advice}");
        }
        entries.push(entry);
        Ok(())
    })?;
    Ok(entries)
}

/// What all processes must have in common. Of several differences, the first is the likely cause.
fn settings(
    source: &Source,
    task: &Task,
    entries: &[Entry],
    text: Digest,
) -> Vec<(&'static str, String)> {
    let (mut numbers, mut rules) = (Digest::default(), Digest::default());
    for entry in entries {
        numbers.add(&entry.number.to_le_bytes());
        rules.add_sample(&*entry.case, &run::limits(run::memory(), None));
    }
    let options: Vec<_> = source.options.in_force(source.plugin.options).collect();
    let without: BTreeSet<_> = task.without.iter().map(|it| it.name()).collect();
    let command = if task.seeks_goal { "solve" } else { "explore" };
    let given = |value: Option<String>| value.unwrap_or("none".to_owned());
    let (time, expanded) = (task.time_limit, task.max_expanded);
    vec![
        ("command", command.to_owned()),
        ("puzzle", source.plugin.name.to_owned()),
        ("options", format!("{options:?}")),
        ("--symbols", format!("{:?}", source.arguments.symbols)),
        ("input", text.to_string()),
        ("--case", format!("{} with {numbers}", entries.len())),
        ("--time-limit", given(time.map(|it| format!("{it:?}")))),
        ("--max-expanded", given(expanded.map(|it| it.to_string()))),
        ("--max-cost", given(task.max_cost.map(|it| it.to_string()))),
        ("--without", format!("{without:?}")),
        ("rules, or a file that the input names", rules.to_string()),
    ]
}

/// Warns of the limit that ended a search, if one did.
fn warn_of_stop(entry: &Entry, found: &Findings, hosts: &Hosts, task: &Task) -> Option<StopReason> {
    let End::Stopped(reason, process, bound) = found.end else {
        return None;
    };
    let cause = match (reason, process.map(|process| hosts.name(process))) {
        (StopReason::Memory, Some(name)) => format!("{name} reached its --max-memory"),
        (StopReason::Cancelled, Some(name)) => format!("{name} was interrupted"),
        _ => reason.to_string(),
    };
    if task.seeks_goal {
        warning!("{}", explain_stop(entry, &found.stats, &cause, bound));
    } else {
        warning!("{}: the counts are not final: {cause}", entry.label());
    }
    Status::Stopped.raise();
    Some(reason)
}

fn print(
    to: &mut Print<'_>,
    entry: &Entry,
    found: Findings,
    stop: Option<StopReason>,
    task: &Task,
) -> Result {
    let (case, label, stats) = (&*entry.case, entry.label(), found.stats);
    let print = match to {
        Print::Census(print) => {
            let census = Census::from_parts(found.by_depth, task.counts_classes(case), stop, stats);
            return print(entry, &census);
        }
        Print::Answer(print, _) => print,
    };
    let guarantee = if task.is_uniform(case) {
        Guarantee::Optimal
    } else {
        Guarantee::FewestMoves
    };
    let answer = match found.end {
        End::Route(route) => case.answer_packed(&route, guarantee),
        End::Exhausted => case.answer_packed(&[], guarantee),
        End::Stopped(reason, _, bound) => Ok(Answer::new(Ending::Stopped(reason, bound))),
    };
    let mut answer = answer.map_err(|error| Failure::search(entry, "bfs", error))?;
    answer.stats = stats;
    print(entry, &answer)?;
    if let Ending::Solved(cost, Guarantee::FewestMoves) = answer.ending {
        warning!("{label}: {cost} is the cost of the fewest moves; another route may cost less");
    }
    answer.warning.inspect(|it| warning!("{label}: {it}"));
    Ok(())
}

fn failure(context: &str, error: ClusterError) -> Failure {
    match error {
        ClusterError::Failed(cause) => Failure::bad_input(format!("{context}{cause}")),
        ClusterError::Broken(cause) => Failure::broken(format!("{context}{cause}")),
        ClusterError::Cancelled => Failure::Halted,
    }
}
