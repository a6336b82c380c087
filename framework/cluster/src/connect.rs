//! Opening one connection to each peer.
//!
//! Timely can do this itself, but it retries for ever, prints on standard output, and takes the
//! first eight bytes of any connection as an index. So it is handed sockets that are open already.
//! As in timely, a process calls those below it and is called by those above.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::net::{TcpListener, TcpStream, ToSocketAddrs, UdpSocket};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Weak};
use std::thread::{self, Builder};
use std::time::{Duration, Instant};

use statewalk::Cancel;

use crate::ClusterError::{self, Cancelled, Failed};
use crate::link::{Link, POLL, Shared};
use crate::{Digest, Hosts, greeting::Greeting};

/// Raise it when a message, a hash or the order of the rounds changes.
const PROTOCOL: u32 = 3;
const RETRY: Duration = Duration::from_millis(100);
const LONGEST_CALL: Duration = Duration::from_secs(3);
/// After a difference, the others have this long to come and see it for themselves.
const LINGER: Duration = Duration::from_secs(3);
/// Connections that have yet to greet. Any more wait in the listener's queue.
const MOST_STRANGERS: usize = 128;

/// One process's place in a cluster.
#[derive(Clone, Debug)]
pub struct Member {
    /// Where each process listens.
    pub hosts: Hosts,
    /// Which of them this is.
    pub process: usize,
    /// The most worker threads. All processes take the lowest number that any of them gives.
    pub threads: usize,
    /// Names and values that must be the same on all, in the order in which to compare them.
    pub settings: Vec<(&'static str, String)>,
    /// How long to wait for the peers to come.
    pub connect_timeout: Duration,
    /// How long a peer may be silent. One that lives is heard five times a second.
    pub peer_timeout: Duration,
    /// Ends the wait, or stops a search on all processes.
    pub cancel: Cancel,
}

/// A peer that has greeted; or one that was called, and why it did not answer.
type News = Result<(Greeting, TcpStream), (usize, io::Error)>;

/// Puts each peer's link in `links` as it comes, and gives the number of threads that all can run.
pub(crate) fn connect(
    member: &Member,
    shared: &Arc<Shared>,
    links: &mut [Option<Link>],
) -> Result<usize, ClusterError> {
    let (hosts, own) = (&member.hosts, member.process);
    let listener = listen(hosts, own).map_err(|it| Failed(format!("{} {it}", hosts.name(own))))?;
    let failed = |error| Failed(format!("the peers cannot be met: {error}"));
    let (greeting, (sender, news)) = (Arc::new(greeting(member)), mpsc::channel());
    for (peer, address) in hosts.addresses()[..own].iter().cloned().enumerate() {
        let (greeting, sender) = (Arc::downgrade(&greeting), sender.clone());
        let caller = Builder::new().spawn(move || call(peer, &address, &greeting, &sender));
        caller.map_err(failed)?;
    }
    let (began, mut patience) = (Instant::now(), member.connect_timeout);
    let (mut threads, mut refusal, strangers) = (member.threads, None, Arc::new(()));
    // For each peer that has yet to come, why the last call failed.
    let peers = (0..links.len()).filter(|&it| it != own);
    let mut absent: BTreeMap<_, _> = peers.map(|it| (it, String::new())).collect();
    while !absent.is_empty() && began.elapsed() < patience {
        if member.cancel.is_cancelled() {
            return Err(Cancelled);
        }
        answer(&listener, &greeting, &sender, &strangers);
        match news.recv_timeout(POLL) {
            Ok(Ok((theirs, socket))) => {
                let (peer, name) = (theirs.process, hosts.name(theirs.process));
                absent.remove(&peer);
                if let Some(difference) = greeting.difference(&theirs) {
                    refusal.get_or_insert(format!("{name} differs in its {difference}"));
                    patience = patience.min(began.elapsed() + LINGER);
                } else if peer != own && peer < links.len() {
                    (socket.set_read_timeout(Some(member.peer_timeout))).map_err(failed)?;
                    links[peer] = Some(Link::new(socket, name, shared).map_err(failed)?);
                    threads = threads.min(theirs.threads);
                }
            }
            Ok(Err((peer, it))) => {
                absent
                    .entry(peer)
                    .and_modify(|why| *why = format!(": {it}"));
            }
            Err(_) => {}
        }
    }
    let late = |(peer, why)| format!("{} did not come within {patience:?}{why}", hosts.name(peer));
    let missing = (absent.into_iter().map(late)).reduce(|all, it| all + "; " + &it);
    (refusal.or(missing)).map_or(Ok(threads), |cause| Err(Failed(cause)))
}

fn greeting(member: &Member) -> Greeting {
    let (addresses, mut digest) = (member.hosts.addresses(), Digest::default());
    digest.add(addresses.join(" ").as_bytes());
    let version = env!("CARGO_PKG_VERSION");
    let basics = [
        ("version", format!("{version} (protocol {PROTOCOL})")),
        ("hosts", format!("{} with {digest}", addresses.len())),
    ];
    let settings = basics.into_iter().chain(member.settings.clone());
    Greeting {
        process: member.process,
        threads: member.threads,
        settings: settings.map(|it| (it.0.to_owned(), it.1)).collect(),
    }
}

/// Listens on the first meaning of its `own` address that this machine has, and on no other.
fn listen(hosts: &Hosts, own: usize) -> Result<TcpListener, String> {
    let failed = |error: io::Error| {
        let hint = match error.kind() {
            ErrorKind::AddrInUse => "; is another process running with this --process?",
            ErrorKind::AddrNotAvailable => "; does --process name this machine's line?",
            _ => "",
        };
        format!("cannot listen: {error}{hint}")
    };
    // Only this machine's own addresses can be bound. Nothing is sent.
    let find_here = |address: &String| {
        let mut all = address.to_socket_addrs()?;
        let here =
            all.find(|it| !it.ip().is_unspecified() && UdpSocket::bind((it.ip(), 0)).is_ok());
        io::Result::Ok(here)
    };
    let address = hosts.addresses().get(own).map_or(Ok(None), find_here);
    let address = address.and_then(|it| it.ok_or(ErrorKind::AddrNotAvailable.into()));
    let (address, mut callers) = (address.map_err(failed)?, own + 1..hosts.addresses().len());
    // Debian gives a machine's own name the address 127.0.1.1, which no other machine can call.
    if address.ip().is_loopback()
        && let Some(caller) =
            callers.find(|&it| matches!(find_here(&hosts.addresses()[it]), Ok(None)))
    {
        let (ip, caller) = (address.ip(), hosts.name(caller));
        return Err(format!(
            "is the loopback address {ip} on this machine, so {caller} cannot reach it; write its network address in the file of hosts, or mend /etc/hosts"
        ));
    }
    let listener = TcpListener::bind(address).map_err(failed)?;
    (listener.set_nonblocking(true).map(|()| listener)).map_err(failed)
}

/// Greets each new connection on a thread of its own, so that a silent one holds nothing up.
fn answer(listener: &TcpListener, greeting: &Greeting, news: &Sender<News>, strangers: &Arc<()>) {
    while Arc::strong_count(strangers) <= MOST_STRANGERS
        && let Ok((socket, _)) = listener.accept()
    {
        let (greeting, news, counted) = (greeting.clone(), news.clone(), Arc::clone(strangers));
        // A peer whose connection is dropped calls again.
        _ = Builder::new().spawn(move || {
            _ = (greeting.exchange(&socket, false)).map(|theirs| news.send(Ok((theirs, socket))));
            drop(counted);
        });
    }
}

/// Calls `peer` until it answers or the wait is over.
fn call(peer: usize, address: &str, greeting: &Weak<Greeting>, news: &Sender<News>) {
    let attempt = |greeting: &Greeting| {
        let mut end = Err(ErrorKind::NotFound.into());
        for address in address.to_socket_addrs()? {
            end = end.or_else(|_| TcpStream::connect_timeout(&address, LONGEST_CALL));
        }
        let socket = end?;
        let theirs = greeting.exchange(&socket, true)?;
        if theirs.process != peer && greeting.difference(&theirs).is_none() {
            let cause = format!("process {} answers there", theirs.process);
            return Err(io::Error::other(cause));
        }
        Ok((theirs, socket))
    };
    while let Some(end) = greeting.upgrade().map(|greeting| attempt(&greeting)) {
        let has_met = end.is_ok();
        if news.send(end.map_err(|error| (peer, error))).is_err() || has_met {
            return;
        }
        thread::sleep(RETRY);
    }
}
