fn main() -> std::process::ExitCode {
    tfmod::cli::main()
}
