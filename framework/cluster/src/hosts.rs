//! The file that says where each process listens.

use std::net::{Ipv6Addr, SocketAddr};

use statewalk_kit::{Input, ReadError};

const FORM: &str =
    "write one host:port a line, such as node1:2101, 10.0.0.1:2101 or [fd00::1]:2101";
/// Each process has a connection and three threads for every other.
const MOST_PROCESSES: usize = 1024;

/// The address of each process. There is at least one, and no two are the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hosts(Vec<String>);

impl Hosts {
    /// Reads one `host:port` a line. Blank lines, and whatever follows `#`, are skipped.
    ///
    /// # Errors
    ///
    /// If a line is anything else, an address is repeated, or there is none.
    pub fn read(input: &mut Input) -> Result<Self, ReadError> {
        let mut addresses = Vec::new();
        while let Some(line) = input.line()? {
            let comment = line.text().find('#').map(|index| line.place_at(index));
            let is_live = |place| comment.is_none_or(|comment| place < comment);
            let mut fields = line.fields().filter(|field| is_live(field.place()));
            let Some(field) = fields.next() else { continue };
            let text = field.text().split('#').next().unwrap_or_default();
            let address = address(text).map_err(|cause| field.error(cause))?;
            let twin = addresses.iter().position(|known| *known == address);
            if let Some(extra) = fields.next() {
                return Err(extra.error(format!("more follows the address; {FORM}")));
            } else if let Some(process) = twin {
                let cause = format!("process {process} has this address; give each its own port");
                return Err(field.error(cause));
            } else if addresses.len() == MOST_PROCESSES {
                return Err(field.error(format!("at most {MOST_PROCESSES} processes can meet")));
            }
            addresses.push(address);
        }
        if addresses.is_empty() {
            return Err(input.file_error(format_args!("there is no address here; {FORM}")));
        }
        Ok(Self(addresses))
    }

    /// The addresses in order, each in one standard spelling.
    pub fn addresses(&self) -> &[String] {
        &self.0
    }

    /// What messages call a process.
    pub fn name(&self, process: usize) -> String {
        let address = self.0.get(process).map(|address| format!(" ({address})"));
        format!("process {process}{}", address.unwrap_or_default())
    }
}

fn address(text: &str) -> Result<String, String> {
    let split = text.rsplit_once(':').filter(|_| !text.ends_with(']'));
    let (host, port) = split.ok_or(format!("this has no port; {FORM}"))?;
    if text.parse::<Ipv6Addr>().is_ok() || host.parse::<Ipv6Addr>().is_ok() {
        return Err("an IPv6 address goes in brackets, as in [fd00::1]:2101".into());
    }
    let Ok(port @ 1..) = port.parse::<u16>() else {
        return Err(format!("the port must be a number from 1 to 65535; {FORM}"));
    };
    let is_allowed = |it: char| it.is_ascii_alphanumeric() || ".-_".contains(it);
    let is_name = host.chars().all(is_allowed) && host.contains(char::is_alphabetic);
    match text.parse::<SocketAddr>() {
        Ok(address) if address.ip().to_canonical().is_unspecified() => {
            Err("this would listen on every network; give the address that peers reach".into())
        }
        Ok(address) => Ok(address.to_string()),
        Err(_) if is_name => Ok(format!("{}:{port}", host.to_ascii_lowercase())),
        Err(_) => Err(format!("this is not a host's name or address; {FORM}")),
    }
}
