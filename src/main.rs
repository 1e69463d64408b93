fn main() -> std::process::ExitCode {
    sissa::cli::main()
}
