fn main() -> std::process::ExitCode {
    ekd::main()
}
