//! How much memory there is, and how much the process really uses.

use std::sync::{LazyLock, Mutex};

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::output::lock;

/// For a system that will not say what it has.
const FALLBACK: u64 = 2 << 30;

/// The bytes in real memory, and how many more `ulimit` allows, touched or not; where the system says.
pub(super) fn usage() -> Option<(usize, usize)> {
    static SYSTEM: LazyLock<Mutex<System>> = LazyLock::new(|| Mutex::new(System::new()));
    let (mut system, id) = (lock(&SYSTEM), sysinfo::get_current_pid().ok()?);
    let memory_only = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, memory_only);
    let process = system.process(id)?;
    let room = ulimit().saturating_sub(process.virtual_memory());
    let room = room.try_into().unwrap_or(usize::MAX);
    Some((process.memory().try_into().ok()?, room))
}

/// The limit when the user gives none: well below what the machine, the container and `ulimit` leave.
pub(super) fn default_limit() -> usize {
    let mut system = System::new();
    system.refresh_memory();
    let container = || (system.cgroup_limits()).map_or(u64::MAX, |it| it.total_memory);
    let real = match system.total_memory() {
        0 => FALLBACK,
        _ => system.available_memory().min(container()),
    };
    // A growing table reserves far more addresses than it touches.
    usize::try_from((ulimit() / 4).min(real / 3 * 2)).unwrap_or(usize::MAX / 4)
}

/// The lower of `ulimit -v` and `ulimit -d`, or `u64::MAX`.
fn ulimit() -> u64 {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Resource, getrlimit};
        let limit = |resource| getrlimit(resource).current.unwrap_or(u64::MAX);
        limit(Resource::As).min(limit(Resource::Data))
    }
    #[cfg(not(target_os = "linux"))]
    u64::MAX
}

/// Under a `ulimit`, makes all threads allocate from one arena. glibc would reserve 64 MiB of
/// addresses for each, so that six threads alone would pass `ulimit -v 400000`.
pub(super) fn spare_addresses() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code, reason = "no safe call sets an option of the allocator")]
    if ulimit() < u64::MAX {
        // SAFETY: it takes two integers, and only bounds the arenas that are yet to be made.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}
