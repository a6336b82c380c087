//! Reading the cases, connecting to the other processes, and searching each case with them.

use std::path::Path;

use statewalk::wording::counted;
use statewalk::{Census, Guarantee, StopReason};
use statewalk_cluster::{Cluster, ClusterError, End, Findings, Hosts, Member, Task};
use statewalk_erased::{Answer, Ending, Entry, Preparer};
use statewalk_kit::Input;
use statewalk_views::units::bytes;

use super::arguments::{ClusterArguments, Print};
use super::inputs;
use crate::output::{Failure, Status, terminal};
use crate::running::interrupt;
use crate::running::searcher::{self, progress};
use crate::running::source::Source;

/// Each process searches on as many threads as rayon's pool has.
pub(crate) fn run(
    arguments: &ClusterArguments,
    source: &Source,
    mut output: Print<'_>,
) -> Result<Status, Failure> {
    // The peers need this process to the end.
    terminal::outlast_reader();
    let (hosts, process) = place(arguments)?;
    let (runner, limits) = (&source.runner, &source.runner.limits);
    let task = Task {
        seeks_goal: matches!(output, Print::Answer(..)),
        without: limits.without.clone(),
        time_limit: limits.time_limit,
        max_expanded: limits.max_expanded,
        max_memory: Some(limits.memory()),
        max_cost: limits.max_cost,
    };
    // Whether a case is prepared must not depend on one machine's speed.
    let preparer = Preparer {
        time_limit: None,
        shared_tables: None,
        ..runner.preparer()
    };
    let (entries, input) = inputs::read(source, &preparer)?;
    // After a failure, workers may still be at a case while the program ends.
    let entries = &*entries.leak();
    for entry in entries {
        refuse_unsuited(source, entry, &task, &output)?;
    }
    let member = Member {
        settings: inputs::settings(source, &task, entries, input),
        hosts,
        process,
        threads: rayon::current_num_threads(),
        connect_timeout: runner
            .time_left()
            .map_or(arguments.connect_timeout, |left| {
                left.min(arguments.connect_timeout)
            }),
        peer_timeout: arguments.peer_timeout,
        cancel: interrupt::halt().clone(),
    };
    let name = member.hosts.name(process);
    if member.hosts.addresses().len() > 1 {
        let patience = member.connect_timeout;
        terminal::note(&format!("{name} waits up to {patience:?} for the others"));
    }
    let mut cluster = Cluster::join(&member).map_err(|error| failure("", error))?;
    let workers = counted(cluster.threads(), "thread");
    terminal::note(&format!("all have met, and each searches on {workers}"));
    let (mut status, mut held) = (Status::Success, 0);
    for entry in entries {
        let task = Task {
            time_limit: runner.cap(task.time_limit),
            ..task.clone()
        };
        // It keeps to the memory by its own counts, so the watchdog need only know of it.
        let search = runner.watch_searches();
        search.resume();
        let findings = cluster.search(&*entry.case, &task, &mut progress(entry));
        drop(search);
        let context = format!("{}: no result: ", entry.label());
        let findings = findings.map_err(|error| failure(&context, error))?;
        let stopped = explain_stop(entry, &findings, &member.hosts, &task);
        held = held.max(findings.held);
        if process == 0 {
            print(&mut output, entry, findings, stopped, &task)?;
        }
        if stopped == Some(StopReason::Cancelled) {
            interrupt::request(false);
            break;
        } else if stopped.is_some() {
            status = Status::Stopped;
        }
    }
    let sent = bytes(cluster.finish().map_err(|error| failure("", error))?);
    let held = counted(held, "state");
    terminal::note(&format!("{name} held at most {held}, and sent {sent}"));
    Ok(status)
}

/// The hosts, and which of them this process is.
fn place(arguments: &ClusterArguments) -> Result<(Hosts, usize), Failure> {
    let path = arguments.hosts.as_deref().unwrap_or(Path::new(""));
    let mut input = Input::open(path)?.on_warning(|it| terminal::warning(&it.to_string()));
    let (hosts, process) = (Hosts::read(&mut input)?, arguments.process.unwrap_or(0));
    let last = hosts.addresses().len() - 1;
    if process > last {
        return Err(Failure::bad_input(format_args!(
            "there is no process {process}: they are counted from 0, and the last in {} is {last}",
            path.display()
        )));
    }
    Ok((hosts, process))
}

fn refuse_unsuited(
    source: &Source,
    entry: &Entry,
    task: &Task,
    output: &Print<'_>,
) -> Result<(), Failure> {
    if entry.case.width().is_none() {
        Err(Failure::bad_input(format_args!(
            "{}: {} cannot be searched across machines, since it does not say how a state becomes \
             bytes; leave out --hosts, or give it the method `SearchProblem::packing`",
            entry.label(),
            source.plugin.name
        )))
    } else if task.max_cost.is_some() && !task.is_uniform(&*entry.case) {
        Err(Failure::bad_input(format_args!(
            "{}: --max-cost goes with --hosts only where every move costs the same",
            entry.label()
        )))
    } else if matches!(output, Print::Answer(_, false)) && !task.is_uniform(&*entry.case) {
        Err(Failure::bad_input(format_args!(
            "{}: --hosts finds the fewest moves, which here may not cost the least; add --engine bfs \
             to accept that",
            entry.label()
        )))
    } else {
        Ok(())
    }
}

/// Warns of the limit that ended a search, if one did.
fn explain_stop(
    entry: &Entry,
    findings: &Findings,
    hosts: &Hosts,
    task: &Task,
) -> Option<StopReason> {
    let End::Stopped {
        reason,
        process,
        lower_bound,
    } = findings.end
    else {
        return None;
    };
    let cause = match (reason, process.map(|process| hosts.name(process))) {
        (StopReason::Memory, Some(name)) => format!("{name} reached its --max-memory"),
        (StopReason::Cancelled, Some(name)) => format!("{name} was interrupted"),
        (StopReason::Cost, _) => "the cost limit was reached".to_owned(),
        _ => reason.to_string(),
    };
    terminal::warning(&if task.seeks_goal {
        searcher::explain_stop(entry, &findings.stats, &cause, lower_bound)
    } else {
        format!("{}: the counts are not final: {cause}", entry.label())
    });
    Some(reason)
}

fn print(
    print: &mut Print<'_>,
    entry: &Entry,
    findings: Findings,
    stopped: Option<StopReason>,
    task: &Task,
) -> Result<(), Failure> {
    let stats = findings.stats;
    let print = match print {
        Print::Census(print) => {
            let classes = task.counts_classes(&*entry.case);
            return print(
                entry,
                &Census::from_parts(findings.by_depth, classes, stopped, stats),
            );
        }
        Print::Answer(print, _) => print,
    };
    let guarantee = if task.is_uniform(&*entry.case) {
        Guarantee::Optimal
    } else {
        Guarantee::FewestMoves
    };
    let answer = match findings.end {
        End::Route(route) => entry.case.answer_packed(&route, guarantee),
        End::Exhausted => entry.case.answer_packed(&[], guarantee),
        End::Stopped {
            reason,
            lower_bound,
            ..
        } => Ok(Answer::new(Ending::Stopped(reason, lower_bound))),
    };
    let label = entry.label();
    let answer = answer.map_err(|error| Failure::search(entry, "bfs", &error.into()))?;
    let answer = Answer { stats, ..answer };
    print(entry, &answer)?;
    if let Ending::Solved(cost, Guarantee::FewestMoves) = answer.ending {
        terminal::warning(&format!(
            "{label}: {cost} is the cost of a route with the fewest moves; another may cost less"
        ));
    }
    if let Some(warning) = &answer.warning {
        terminal::warning(&format!("{label}: {warning}"));
    }
    Ok(())
}

fn failure(context: &str, error: ClusterError) -> Failure {
    match error {
        ClusterError::Failed(cause) => Failure::bad_input(format_args!("{context}{cause}")),
        ClusterError::Broken(cause) => Failure::broken(format_args!("{context}{cause}")),
        ClusterError::Cancelled => Failure::Halted,
    }
}
