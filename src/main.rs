#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    let failed = ekd::main() != std::process::ExitCode::SUCCESS;
    // All is written by now. An ordinary exit would have the allocator give back its pages one by one.
    signal_hook::low_level::exit(failed.into())
}
