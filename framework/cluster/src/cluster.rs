//! One process's workers, from connecting to the peers to parting from them.

use std::fmt::Display;
use std::mem;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use statewalk::Stats;
use statewalk_erased::{Case, Watcher};
use timely::communication::allocator::ProcessBuilder;
use timely::communication::allocator::zero_copy::initialize::initialize_networking_from_sockets;
use timely::communication::{Allocator, Hooks};

use crate::connect::connect;
use crate::link::{Health, Link, POLL};
use crate::rounds::Rounds;
use crate::worker::{Shared, search};
use crate::{ClusterError, Findings, Member, Task};

/// How long a process that gives up stays, so that its peers can read why.
const FAREWELL: Duration = Duration::from_secs(1);
/// A puzzle gets the same stack as on the main thread.
const STACK_BYTES: usize = 8 << 20;

type Job = (&'static dyn Case, Task, Sender<Findings>);

/// This process's part of a cluster. Dropping it unfinished makes the peers fail.
///
/// After an error some threads stay parked, so the process should end.
#[derive(Debug)]
pub struct Cluster {
    health: Arc<Health>,
    shared: Arc<Shared>,
    workers: Vec<Sender<Job>>,
    links: Vec<Link>,
}

impl Cluster {
    /// Listens on this member's address until every peer is connected, and starts the workers.
    ///
    /// # Errors
    ///
    /// If it cannot listen, a peer differs or does not come in time, or the wait is cancelled.
    pub fn join(member: &Member) -> Result<Self, ClusterError> {
        let mut cluster = Self {
            health: Arc::default(),
            shared: Arc::default(),
            workers: Vec::new(),
            links: Vec::new(),
        };
        let mut links: Vec<_> = member.hosts.addresses().iter().map(|_| None).collect();
        let threads = connect(member, &cluster.health, &mut links);
        cluster.links = links.iter().flatten().map(Link::handle).collect();
        let started = threads.and_then(|threads| cluster.start(member, threads, links));
        started.inspect_err(|fault| cluster.health.fail(fault.clone()))?;
        Ok(cluster)
    }

    fn start(
        &mut self,
        member: &Member,
        threads: usize,
        links: Vec<Option<Link>>,
    ) -> Result<(), ClusterError> {
        let failed = |it: &dyn Display| ClusterError::Failed(format!("threads cannot start: {it}"));
        self.shared = Arc::new(Shared {
            threads,
            cancel: member.cancel.clone(),
            ..Shared::default()
        });
        let hooks = Hooks::default();
        let locals = ProcessBuilder::new_typed_vector(threads, hooks.refill.clone(), None);
        let (builders, guard) =
            initialize_networking_from_sockets(locals, links, member.process, threads, hooks)
                .map_err(|error| failed(&error))?;
        // It would join timely's threads, and one that reads from a lost peer never ends.
        mem::forget(guard);
        for builder in builders {
            let (health, shared) = (Arc::clone(&self.health), Arc::clone(&self.shared));
            let (sender, jobs) = mpsc::channel();
            let worker = move || work(Allocator::Tcp(builder.build()), &health, &shared, &jobs);
            let thread = thread::Builder::new()
                .name("worker".into())
                .stack_size(STACK_BYTES);
            thread.spawn(worker).map_err(|error| failed(&error))?;
            self.workers.push(sender);
        }
        Ok(())
    }

    /// How many workers each process has.
    pub fn threads(&self) -> usize {
        self.shared.threads
    }

    /// Searches `case` with the peers. It must outlive the workers, which an error leaves behind.
    ///
    /// # Errors
    ///
    /// If a peer is lost, or the puzzle breaks a promise on any process.
    pub fn search(
        &mut self,
        case: &'static dyn Case,
        task: &Task,
        watcher: &mut dyn Watcher,
    ) -> Result<Findings, ClusterError> {
        let ((sender, results), started) = (mpsc::channel(), Instant::now());
        for worker in &self.workers {
            // A worker ends only on a fault, which is seen below.
            _ = worker.send((case, task.clone(), sender.clone()));
        }
        let (mut waiting, mut held, mut stats) = (self.workers.len(), 0, Stats::default());
        loop {
            if let Ok(findings) = results.recv_timeout(POLL) {
                (waiting, held) = (waiting - 1, held + findings.held);
                if waiting == 0 {
                    return Ok(Findings { held, ..findings });
                }
                continue;
            }
            self.health.test()?;
            stats.expanded = self.shared.expanded.load(Relaxed);
            stats.peak_bytes = self.shared.bytes.load(Relaxed);
            stats.time = started.elapsed();
            watcher.progress(&stats);
        }
    }

    /// Waits for the peers to finish too, and gives the bytes that this process has sent them.
    ///
    /// # Errors
    ///
    /// If a peer is lost first.
    pub fn finish(mut self) -> Result<u64, ClusterError> {
        self.workers.clear();
        while !self.is_over() {
            self.health.test()?;
            thread::sleep(POLL / 10);
        }
        self.health.test()?;
        Ok(self.health.bytes_sent.load(Relaxed))
    }

    fn is_over(&self) -> bool {
        self.links.iter().all(Link::is_over)
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        self.health
            .fail(ClusterError::Failed("it ended before the last case".into()));
        let began = Instant::now();
        while !self.is_over() && began.elapsed() < FAREWELL {
            thread::sleep(POLL);
        }
    }
}

fn work(allocator: Allocator, health: &Arc<Health>, shared: &Shared, jobs: &Receiver<Job>) {
    let mut rounds = Rounds::new(allocator, Arc::clone(health));
    for (case, task, results) in jobs {
        // Unwinding through timely's queues would make its other threads panic too.
        let end = panic::catch_unwind(AssertUnwindSafe(|| {
            search(case, &task, shared, &mut rounds)
        }));
        match end.unwrap_or_else(|_| Err(ClusterError::Broken("the puzzle panicked".into()))) {
            Ok(findings) => drop(results.send(findings)),
            Err(fault) => return health.fail(fault),
        }
    }
    rounds.close();
}
