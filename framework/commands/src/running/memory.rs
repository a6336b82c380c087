//! How much memory there is, and how much the process really uses.

use std::sync::{LazyLock, Mutex};

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::output::lock;

/// For a system that will not say what it has.
const FALLBACK: u64 = 2 << 30;

/// What the process holds.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    /// In real memory.
    pub(super) resident: usize,
    /// How many more bytes `ulimit -v` and `ulimit -d` allow, touched or not.
    pub(super) room: usize,
}

/// The usage now, where the system says.
pub(super) fn usage() -> Option<Usage> {
    static SYSTEM: LazyLock<Mutex<System>> = LazyLock::new(|| Mutex::new(System::new()));
    let (mut system, id) = (lock(&SYSTEM), sysinfo::get_current_pid().ok()?);
    let memory_only = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, memory_only);
    let process = system.process(id)?;
    let room = ulimit().map_or(u64::MAX, |most| {
        most.saturating_sub(process.virtual_memory())
    });
    Some(Usage {
        resident: process.memory().try_into().ok()?,
        room: room.try_into().unwrap_or(usize::MAX),
    })
}

/// The limit when the user gives none: well below what the machine, the container and `ulimit` leave.
pub(super) fn default_limit() -> usize {
    static LIMIT: LazyLock<usize> = LazyLock::new(|| {
        let mut system = System::new();
        system.refresh_memory();
        let real = if system.total_memory() == 0 {
            FALLBACK
        } else {
            let container = system.cgroup_limits().map(|it| it.total_memory);
            system.available_memory().min(container.unwrap_or(u64::MAX))
        };
        // A growing table reserves far more addresses than it touches.
        let addresses = ulimit().map_or(u64::MAX, |bytes| bytes / 4);
        usize::try_from(addresses.min(real / 3 * 2)).unwrap_or(usize::MAX / 4)
    });
    *LIMIT
}

/// The lower of `ulimit -v` and `ulimit -d`, if either is set.
#[cfg(target_os = "linux")]
fn ulimit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    let limits = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    limits.into_iter().flatten().min()
}

#[cfg(not(target_os = "linux"))]
fn ulimit() -> Option<u64> {
    None
}

/// Under a `ulimit`, makes all threads allocate from one arena. glibc would reserve 64 MiB of
/// addresses for each, so that six threads alone would pass `ulimit -v 400000`.
#[cfg_attr(
    all(target_os = "linux", target_env = "gnu"),
    expect(unsafe_code, reason = "no safe call sets an option of the allocator")
)]
pub(super) fn spare_addresses() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if ulimit().is_some() {
        // SAFETY: it takes two integers, and only bounds the arenas that are yet to be made.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}
