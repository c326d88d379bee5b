// Counting and expanding make many small allocations, which mimalloc serves faster than the system does.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    ekd::main(std::env::args_os().collect()).into()
}
