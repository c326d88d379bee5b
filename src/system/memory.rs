//! The stack, and how much memory a statement may use when the user does not say.

use crate::budget::STACK_NEEDED;

/// The process has mapped this much stack before any statement runs.
pub const STACK: usize = 4 * STACK_NEEDED;
const USUAL_LIMIT: u64 = 4 << 30;

pub fn default_limit() -> usize {
    #[cfg(target_os = "linux")]
    let limit = USUAL_LIMIT.min(linux::share_of_machine(STACK as u64));
    #[cfg(not(target_os = "linux"))]
    let limit = USUAL_LIMIT;
    usize::try_from(limit).unwrap_or(usize::MAX / 4)
}

/// Lets the process's own stack grow that far, as compilers do. A second stack might find no room under `ulimit -d`,
/// of which the allocator reserves as much as it can.
#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
pub fn allow_stack(bytes: usize) {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let limit = getrlimit(Resource::Stack);
        // Where the hard limit forbids it, a second stack is mapped after all.
        let _ = setrlimit(
            Resource::Stack,
            Rlimit { current: limit.current.map(|now| now.max(bytes as u64)), ..limit },
        );
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs::read_to_string;
    use std::path::Path;

    use rustix::process::{Resource, getrlimit};

    /// Half of the memory, or a third of what may be mapped: a table that doubles needs both sizes at once.
    pub fn share_of_machine(stack: u64) -> u64 {
        let machine = rustix::system::sysinfo();
        let installed = machine.totalram as u64 * u64::from(machine.mem_unit);
        let groups = read_to_string("/proc/self/cgroup").unwrap_or_default();
        let memory = cgroup_limit(&groups, Path::new("/sys/fs/cgroup")).into_iter().fold(installed, u64::min);
        let mappable = [Resource::As, Resource::Data].into_iter().filter_map(|kind| getrlimit(kind).current);
        mappable.map(|bytes| bytes.saturating_sub(stack) / 3).fold(memory / 2, u64::min)
    }

    /// The tightest limit on the process's control groups and on those above them. In a container, the group that
    /// is named may be out of sight, and the container's own is then the root.
    fn cgroup_limit(groups: &str, mount: &Path) -> Option<u64> {
        let limit = |line: &str| {
            let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
            let (root, file) = match controllers {
                "" => (mount.into(), "memory.max"),
                _ if controllers.split(',').any(|name| name == "memory") => {
                    (mount.join("memory"), "memory.limit_in_bytes")
                }
                _ => return None,
            };
            let read = |group: &Path| read_to_string(root.join(group).join(file)).ok()?.trim().parse().ok();
            Path::new(group.trim_start_matches('/')).ancestors().filter_map(read).min()
        };
        groups.lines().filter_map(limit).min()
    }

    #[cfg(test)]
    mod tests {
        use super::*;

        #[test]
        fn the_tightest_group_counts_in_either_version() {
            let mount = tempfile::tempdir().unwrap();
            for (file, limit) in [
                ("pod/memory.max", "3000\n"),
                ("pod/app/memory.max", "max\n"),
                ("pod/small/memory.max", "1000\n"),
                ("memory/memory.limit_in_bytes", "5000\n"),
                ("memory/job/memory.limit_in_bytes", "2000\n"),
            ] {
                let path = mount.path().join(file);
                std::fs::create_dir_all(path.parent().unwrap()).unwrap();
                std::fs::write(path, limit).unwrap();
            }
            for (groups, wanted) in [
                ("0::/pod/app\n", Some(3000)),
                ("0::/pod/small\n", Some(1000)),
                ("0::/\n", None),
                ("5:cpu:/pod\n4:memory:/job\n0::/\n", Some(2000)),
                ("4:memory:/docker/out-of-sight\n", Some(5000)),
                ("", None),
            ] {
                assert_eq!(cgroup_limit(groups, mount.path()), wanted, "{groups}");
            }
        }
    }
}
