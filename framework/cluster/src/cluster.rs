//! One process's workers, from connecting to the peers to parting from them.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, atomic::Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{io, mem, thread};

use statewalk::Cancel;
use statewalk_erased::{Case, Watcher};
use timely::communication::allocator::ProcessBuilder;
use timely::communication::allocator::zero_copy::initialize::initialize_networking_from_sockets;
use timely::communication::{Allocator, Hooks};

use crate::ClusterError::{self, Broken, Failed};
use crate::link::{Link, POLL, Shared};
use crate::{Findings, Member, Task, connect::connect, rounds::Rounds, worker::search};

/// How long a process that gives up stays, so that its peers can read why.
const FAREWELL: Duration = Duration::from_secs(1);
/// A puzzle gets the same stack as on the main thread.
const STACK_BYTES: usize = 8 << 20;

type Job = (&'static dyn Case, Task, Sender<Findings>);

/// This process's part of a cluster. Dropping it unfinished makes the peers fail.
///
/// After an error some threads stay parked, so the process should end.
#[derive(Debug, Default)]
pub struct Cluster {
    shared: Arc<Shared>,
    workers: Vec<Sender<Job>>,
    /// For each process but this one.
    links: Vec<Option<Link>>,
}

impl Cluster {
    /// Listens on this member's address until every peer is connected, and starts the workers.
    ///
    /// # Errors
    ///
    /// If it cannot listen, a peer differs or does not come in time, or the wait is cancelled.
    pub fn join(member: &Member) -> Result<Self, ClusterError> {
        let mut cluster = Self::default();
        cluster.links.resize(member.hosts.addresses().len(), None);
        let failed = |error| Failed(format!("threads cannot start: {error}"));
        let threads = connect(member, &cluster.shared, &mut cluster.links);
        let started = threads.and_then(|threads| cluster.start(member, threads).map_err(failed));
        started.inspect_err(|fault| cluster.shared.fail(fault.clone()))?;
        Ok(cluster)
    }

    fn start(&mut self, member: &Member, threads: usize) -> io::Result<()> {
        let (hooks, links) = (Hooks::default(), self.links.clone());
        let locals = ProcessBuilder::new_typed_vector(threads, hooks.refill.clone(), None);
        let (builders, guard) =
            initialize_networking_from_sockets(locals, links, member.process, threads, hooks)?;
        // It would join timely's threads, and one that reads from a lost peer never ends.
        mem::forget(guard);
        for builder in builders {
            let (shared, cancel) = (Arc::clone(&self.shared), member.cancel.clone());
            let (sender, jobs) = mpsc::channel();
            let thread = thread::Builder::new().stack_size(STACK_BYTES);
            thread.spawn(move || {
                let rounds = Rounds::new(Allocator::Tcp(builder.build()), shared, threads);
                work(rounds, &cancel, &jobs);
            })?;
            self.workers.push(sender);
        }
        Ok(())
    }

    /// How many workers each process has.
    pub fn threads(&self) -> usize {
        self.workers.len()
    }

    /// Searches `case` with the peers. It must outlive the workers, which an error leaves behind.
    ///
    /// # Errors
    ///
    /// If a peer is lost, or the puzzle breaks a promise on any process.
    pub fn search(
        &self,
        case: &'static dyn Case,
        task: &Task,
        watcher: &mut dyn Watcher,
    ) -> Result<Findings, ClusterError> {
        let ((sender, results), started) = (mpsc::channel(), Instant::now());
        for worker in &self.workers {
            // A worker ends only on a fault, which is seen below.
            _ = worker.send((case, task.clone(), sender.clone()));
        }
        let (mut waiting, mut held) = (self.workers.len(), 0);
        loop {
            if let Ok(findings) = results.recv_timeout(POLL) {
                (waiting, held) = (waiting - 1, held + findings.held);
                if waiting == 0 {
                    return Ok(Findings { held, ..findings });
                }
            } else {
                self.shared.test()?;
                let latest = self.shared.progress.lock().map(|it| *it);
                let mut stats = latest.unwrap_or_default();
                stats.time = started.elapsed();
                watcher.progress(&stats);
            }
        }
    }

    /// Waits for the peers to finish too, and gives the bytes that this process has sent them.
    ///
    /// # Errors
    ///
    /// If a peer is lost first.
    pub fn finish(mut self) -> Result<u64, ClusterError> {
        self.workers.clear();
        while !self.is_over() && self.shared.test().is_ok() {
            thread::sleep(POLL / 10);
        }
        (self.shared.test()).map(|()| self.shared.bytes_sent.load(Relaxed))
    }

    fn is_over(&self) -> bool {
        self.links.iter().flatten().all(Link::is_over)
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        (self.shared).fail(Failed("it ended before the last case".into()));
        let began = Instant::now();
        while !self.is_over() && began.elapsed() < FAREWELL {
            thread::sleep(POLL);
        }
    }
}

fn work(mut rounds: Rounds, cancel: &Cancel, jobs: &Receiver<Job>) {
    for (case, task, results) in jobs {
        // Unwinding through timely's queues would make its other threads panic too.
        let search = AssertUnwindSafe(|| search(case, &task, cancel, &mut rounds));
        match catch_unwind(search).unwrap_or_else(|_| Err(Broken("the puzzle panicked".into()))) {
            Ok(findings) => _ = results.send(findings),
            Err(fault) => return rounds.shared.fail(fault),
        }
    }
    rounds.close();
}
