//! Opening one connection to each peer.
//!
//! Timely can do this itself, but it retries for ever, prints on standard output, and takes the
//! first eight bytes of any connection as an index. So it is handed sockets that are open already.
//! As in timely, a process calls those below it and is called by those above.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, TcpListener, TcpStream, ToSocketAddrs, UdpSocket};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use statewalk::Cancel;

use crate::greeting::Greeting;
use crate::link::{Health, Link, POLL};
use crate::{ClusterError, Digest, Hosts};

/// Raise it when a message, a hash or the order of the rounds changes.
const PROTOCOL: u32 = 2;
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

enum News {
    Met(Greeting, TcpStream),
    NoAnswer(usize, io::Error),
}

/// Puts each peer's link in `links` as it comes, and gives the number of threads that all can run.
pub(crate) fn connect(
    member: &Member,
    health: &Arc<Health>,
    links: &mut [Option<Link>],
) -> Result<usize, ClusterError> {
    let (hosts, own) = (&member.hosts, member.process);
    let listener = hosts.addresses().get(own).ok_or(ErrorKind::NotFound.into());
    let listener = listener
        .and_then(|address| listen(address))
        .map_err(|error| {
            let hint = match error.kind() {
                ErrorKind::AddrInUse => "; is another process running with this --process?",
                ErrorKind::AddrNotAvailable => "; does --process name this machine's line?",
                _ => "",
            };
            ClusterError::Failed(format!("{} cannot listen: {error}{hint}", hosts.name(own)))
        })?;
    refuse_loopback(&listener, hosts, own)?;
    let failed = |error| ClusterError::Failed(format!("the peers cannot be met: {error}"));
    let (greeting, (sender, news)) = (Arc::new(greeting(member)), mpsc::channel());
    for (peer, address) in hosts.addresses()[..own].iter().cloned().enumerate() {
        let (greeting, sender) = (Arc::downgrade(&greeting), sender.clone());
        let caller = thread::Builder::new().spawn(move || call(peer, &address, &greeting, &sender));
        caller.map_err(failed)?;
    }
    let (mut since, mut patience) = (Instant::now(), member.connect_timeout);
    let (mut threads, mut refusal, strangers) = (member.threads, None, Arc::new(()));
    // For each peer that has yet to come, why the last call failed.
    let mut absent: Vec<_> = (0..links.len())
        .map(|it| (it != own).then(String::new))
        .collect();
    while absent.iter().any(Option::is_some) && since.elapsed() < patience {
        if member.cancel.is_cancelled() {
            return Err(ClusterError::Cancelled);
        }
        answer(&listener, &greeting, &sender, &strangers);
        match news.recv_timeout(POLL) {
            Ok(News::Met(theirs, socket)) => {
                let (peer, name) = (theirs.process, hosts.name(theirs.process));
                if let Some(difference) = greeting.difference(&theirs) {
                    refusal.get_or_insert(format!("{name} differs in its {difference}"));
                    patience = patience.saturating_sub(since.elapsed()).min(LINGER);
                    since = Instant::now();
                } else if peer != own && peer < links.len() {
                    let link = Link::new(socket, name, member.peer_timeout, health);
                    links[peer] = Some(link.map_err(failed)?);
                    threads = threads.min(theirs.threads);
                }
                absent.get_mut(peer).map(Option::take);
            }
            Ok(News::NoAnswer(peer, error)) => {
                if let Some(cause) = &mut absent[peer] {
                    *cause = format!(": {error}");
                }
            }
            Err(_) => {}
        }
    }
    let missing = absent.iter().enumerate().filter_map(|(peer, cause)| {
        let (name, cause) = (hosts.name(peer), cause.as_ref()?);
        Some(format!("{name} did not come within {patience:?}{cause}"))
    });
    let missing = Some(missing.collect::<Vec<_>>().join("; ")).filter(|it| !it.is_empty());
    refusal
        .or(missing)
        .map_or(Ok(threads), |cause| Err(ClusterError::Failed(cause)))
}

fn greeting(member: &Member) -> Greeting {
    let (addresses, mut digest) = (member.hosts.addresses(), Digest::default());
    for address in addresses {
        digest.add(address.as_bytes());
    }
    let version = env!("CARGO_PKG_VERSION");
    let basics = [
        ("version", format!("{version} (protocol {PROTOCOL})")),
        ("hosts", format!("{} with {digest}", addresses.len())),
    ];
    let settings = basics.iter().chain(&member.settings);
    Greeting {
        process: member.process,
        threads: member.threads,
        settings: settings
            .map(|(name, value)| ((*name).to_owned(), value.clone()))
            .collect(),
    }
}

/// Listens on the first meaning of `address` that this machine has, and on no other.
fn listen(address: &str) -> io::Result<TcpListener> {
    let mut end = Err(ErrorKind::AddrNotAvailable.into());
    for address in address
        .to_socket_addrs()?
        .filter(|it| !it.ip().is_unspecified())
    {
        end = TcpListener::bind(address);
        if !matches!(&end, Err(error) if error.kind() != ErrorKind::AddrInUse) {
            break;
        }
    }
    end.and_then(|listener| listener.set_nonblocking(true).map(|()| listener))
}

/// Debian gives a machine's own name the address 127.0.1.1, which no other machine can call.
fn refuse_loopback(listener: &TcpListener, hosts: &Hosts, own: usize) -> Result<(), ClusterError> {
    let Some(ip) = listener
        .local_addr()
        .ok()
        .map(|it| it.ip())
        .filter(IpAddr::is_loopback)
    else {
        return Ok(());
    };
    // Only this machine's own addresses can be bound. Nothing is sent.
    let is_elsewhere = |address: &String| {
        let meanings = address.to_socket_addrs();
        meanings.is_ok_and(|mut all| all.all(|it| UdpSocket::bind((it.ip(), 0)).is_err()))
    };
    let mut callers = hosts.addresses().iter().enumerate().skip(own + 1);
    match callers.find(|(_, address)| is_elsewhere(address)) {
        Some((caller, _)) => Err(ClusterError::Failed(format!(
            "{} is the loopback address {ip} on this machine, so {} cannot reach it; write its \
             network address in the file of hosts, or mend /etc/hosts",
            hosts.name(own),
            hosts.name(caller)
        ))),
        None => Ok(()),
    }
}

/// Greets each new connection on a thread of its own, so that a silent one holds nothing up.
fn answer(listener: &TcpListener, greeting: &Greeting, news: &Sender<News>, strangers: &Arc<()>) {
    while Arc::strong_count(strangers) <= MOST_STRANGERS
        && let Ok((socket, _)) = listener.accept()
    {
        let (greeting, news, counted) = (greeting.clone(), news.clone(), Arc::clone(strangers));
        // A peer whose connection is dropped calls again.
        _ = thread::Builder::new().spawn(move || {
            if let Ok(theirs) = greeting.exchange(&socket, false) {
                _ = news.send(News::Met(theirs, socket));
            }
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
            return Err(io::Error::other(format!(
                "process {} answers there",
                theirs.process
            )));
        }
        Ok(News::Met(theirs, socket))
    };
    while let Some(end) = greeting.upgrade().map(|greeting| attempt(&greeting)) {
        let has_met = end.is_ok();
        if news
            .send(end.unwrap_or_else(|error| News::NoAnswer(peer, error)))
            .is_err()
            || has_met
        {
            return;
        }
        thread::sleep(RETRY);
    }
}
