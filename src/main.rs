fn main() -> std::process::ExitCode {
    sissa::run_command_line()
}
