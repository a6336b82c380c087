//! How much memory there is, and how much the process really uses.

use std::fs;
use std::path::Path;
use std::sync::{LazyLock, Mutex};

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::terminal::lock;

/// For a system that will not say what it has.
const FALLBACK: u64 = 2 << 30;

/// The limit when the user gives none: well below what the machine, the container and
/// `ulimit -v` leave.
pub(crate) fn default_limit() -> usize {
    static LIMIT: LazyLock<usize> = LazyLock::new(|| {
        let mut system = System::new();
        system.refresh_memory();
        let machine = [system.available_memory(), system.total_memory()];
        let machine = machine
            .into_iter()
            .find(|&bytes| bytes > 0)
            .unwrap_or(FALLBACK);
        let resident = machine.min(control_group_limit().unwrap_or(u64::MAX)) / 3 * 2;
        // A growing table reserves far more addresses than it touches.
        let addresses = address_limit().map_or(u64::MAX, |bytes| bytes / 4);
        usize::try_from(resident.min(addresses)).unwrap_or(usize::MAX / 4)
    });
    *LIMIT
}

/// The tightest limit of this process's Linux control group and those above it.
fn control_group_limit() -> Option<u64> {
    let groups = fs::read_to_string("/proc/self/cgroup").ok()?;
    let limit_of = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (root, file) = match controllers {
            "" => ("/sys/fs/cgroup", "memory.max"),
            "memory" => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes"),
            _ => return None,
        };
        let read = |group: &Path| fs::read_to_string(Path::new(root).join(group).join(file)).ok();
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        groups
            .filter_map(|group| read(group)?.trim().parse::<u64>().ok())
            .min()
    };
    groups.lines().filter_map(limit_of).min()
}

/// The Linux limit on this process's address space or data.
fn address_limit() -> Option<u64> {
    let limits = fs::read_to_string("/proc/self/limits").ok()?;
    let limit_of = |line: &str| {
        let values = line
            .strip_prefix("Max address space")
            .or(line.strip_prefix("Max data size"))?;
        values.split_whitespace().next()?.parse::<u64>().ok()
    };
    limits.lines().filter_map(limit_of).min()
}

/// The bytes that this process holds in real memory, where the system says.
pub(crate) fn resident() -> Option<usize> {
    static SYSTEM: LazyLock<Mutex<System>> = LazyLock::new(|| Mutex::new(System::new()));
    let (mut system, id) = (lock(&SYSTEM), sysinfo::get_current_pid().ok()?);
    let memory_only = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, memory_only);
    usize::try_from(system.process(id)?.memory()).ok()
}
