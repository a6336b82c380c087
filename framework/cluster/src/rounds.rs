//! The dataflow: in each round, every worker sends one parcel to every worker.
//!
//! A round is a timestamp, and timely's progress tracking says when it is over. No worker can be
//! more than a round ahead, which bounds the bytes in flight. All see the same tallies, so all
//! decide alike with no leader.

use std::{cell::RefCell, mem, rc::Rc, sync::Arc};

use serde::{Deserialize, Serialize};
use timely::container::CapacityContainerBuilder;
use timely::dataflow::channels::pact::Exchange;
use timely::dataflow::operators::{Operator, Probe};
use timely::dataflow::{InputHandleVec, ProbeHandle};
use timely::{WorkerConfig, communication::Allocator, worker::Worker};

use crate::ClusterError;
use crate::link::{POLL, Shared};

/// A limit that one worker can reach alone. Of several, the last here counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Halt {
    Memory,
    Time,
    Cancelled,
}

/// How one worker stands, or all together.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    /// The states of the layer that have yet to be expanded.
    pub(crate) pending: u64,
    pub(crate) expanded: u64,
    pub(crate) generated: u64,
    pub(crate) bytes: u64,
    /// A limit, and the process that reached it.
    pub(crate) halt: Option<(Halt, usize)>,
    /// The name and the message of the reason for which the rules have held a move back.
    pub(crate) held_back: Option<(String, String)>,
    /// The least of the states that are sought.
    pub(crate) found: Option<Vec<u8>>,
}

impl Tally {
    fn add(&mut self, other: Self) {
        self.pending += other.pending;
        self.expanded += other.expanded;
        self.generated += other.generated;
        self.bytes += other.bytes;
        self.halt = self.halt.max(other.halt);
        self.held_back = self.held_back.take().max(other.held_back);
        self.found = self.found.take().into_iter().chain(other.found).min();
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Parcel {
    to: u64,
    round: u64,
    tally: Tally,
    #[serde(with = "serde_bytes")]
    states: Vec<u8>,
}

/// The dataflow's output, which serves only to be probed.
type Nothing = CapacityContainerBuilder<Vec<()>>;

/// One worker's end of the dataflow.
pub(crate) struct Rounds {
    input: InputHandleVec<u64, Parcel>,
    probe: ProbeHandle<u64>,
    inbox: Rc<RefCell<Vec<Parcel>>>,
    worker: Worker,
    pub(crate) shared: Arc<Shared>,
    /// How many workers each process has.
    pub(crate) threads: usize,
    /// For each worker, the states that go to it in the next round.
    pub(crate) outboxes: Vec<Vec<u8>>,
}

impl Rounds {
    pub(crate) fn new(allocator: Allocator, shared: Arc<Shared>, threads: usize) -> Self {
        let mut worker = Worker::new(WorkerConfig::default(), allocator, None);
        let (mut input, probe) = (InputHandleVec::new(), ProbeHandle::new());
        let inbox = Rc::new(RefCell::new(Vec::new()));
        let arrived = Rc::clone(&inbox);
        worker.dataflow(|scope| {
            let by_address = Exchange::new(|parcel: &Parcel| parcel.to);
            let parcels = input.to_stream(scope);
            let done = parcels.unary::<Nothing, _, _, _>(by_address, "Deliver", |_, _| {
                move |parcels, _| parcels.for_each(|_, some| arrived.borrow_mut().append(some))
            });
            done.probe_with(&probe);
        });
        Self {
            input,
            probe,
            inbox,
            outboxes: vec![Vec::new(); worker.peers()],
            worker,
            shared,
            threads,
        }
    }

    /// This worker's number among those of all processes.
    pub(crate) fn index(&self) -> usize {
        self.worker.index()
    }

    /// Sends the outboxes and `tally`, hands what comes to `receive`, and sums all the tallies.
    pub(crate) fn exchange(
        &mut self,
        tally: &Tally,
        mut receive: impl FnMut(&[u8]),
    ) -> Result<Tally, ClusterError> {
        let round = *self.input.time();
        for (to, outbox) in (0..).zip(&mut self.outboxes) {
            let room = Vec::with_capacity(outbox.len() / 8 * 9);
            self.input.send(Parcel {
                to,
                round,
                tally: tally.clone(),
                states: mem::replace(outbox, room),
            });
        }
        self.input.advance_to(round + 1);
        let mut total = Tally::default();
        while self.probe.less_equal(&round) {
            self.shared.test()?;
            self.worker.step_or_park(Some(POLL));
        }
        let mut inbox = self.inbox.borrow_mut();
        for parcel in inbox.extract_if(.., |parcel| parcel.round == round) {
            receive(&parcel.states);
            total.add(parcel.tally);
        }
        Ok(total)
    }

    /// Waits until every worker has come here too, or there is a fault.
    pub(crate) fn close(mut self) {
        self.input.close();
        while self.shared.test().is_ok() && self.worker.step_or_park(Some(POLL)) {}
    }
}
