//! How much memory a statement may use when the user does not say.

const USUAL_LIMIT: u64 = 4 << 30;

pub fn default_limit() -> usize {
    usize::try_from(USUAL_LIMIT.min(share_of_machine())).unwrap_or(usize::MAX / 4)
}

/// Half of the memory, or a third of a limited address space: a table that doubles needs both sizes at once.
#[cfg(target_os = "linux")]
fn share_of_machine() -> u64 {
    let machine = rustix::system::sysinfo();
    let address_space = rustix::process::getrlimit(rustix::process::Resource::As).current;
    (machine.totalram as u64 * u64::from(machine.mem_unit) / 2)
        .min(address_space.map_or(u64::MAX, |bytes| bytes / 3))
}

#[cfg(not(target_os = "linux"))]
fn share_of_machine() -> u64 {
    u64::MAX
}
