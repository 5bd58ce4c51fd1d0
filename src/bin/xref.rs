//! The `xref` program.

fn main() -> std::process::ExitCode {
    pegboard::cli::xref()
}
