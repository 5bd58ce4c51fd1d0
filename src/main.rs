//! The `pegboard` program.

fn main() -> std::process::ExitCode {
    pegboard::cli::pegboard()
}
