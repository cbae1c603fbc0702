//! The project's chores.

mod bench;
mod bindings;
mod dist;
mod emulate;
mod fuzz;
mod gen_tables;
mod toolchains;
mod tools;
mod train;
mod web;
mod wine;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "The project's chores")]
enum Task {
    /// Write the bundled tables
    GenTables(gen_tables::Args),
    /// Learn the weights and the tunings of quick paths
    Train(train::Args),
    /// Time the generator and the queries, beside other methods
    Bench(Box<bench::Args>),
    /// Fuzz the board reader, the move reader and the table loader; needs a C++ compiler
    Fuzz(fuzz::Args),
    /// Lint and test the no_std, C, Python and JavaScript sides, and the packaged crates
    TestBindings(bindings::Args),
    /// Build the JavaScript package and the page, and serve the page on localhost
    Web(web::Args),
    /// Test as older x86-64 and as Arm under QEMU, and check Windows, macOS and the oldest supported Rust
    Emulate,
    /// Run the command's tests, the tests of tables and the manual's examples for Windows; needs Linux,
    /// Wine, MinGW-w64 and micromamba
    Wine,
    /// Make this platform's release files in target/dist, and install and try each outside the checkout
    Dist(dist::Args),
}

fn main() -> std::process::ExitCode {
    let outcome = match Task::parse() {
        Task::GenTables(args) => gen_tables::run(&args),
        Task::Train(args) => train::run(&args),
        Task::Bench(args) => bench::run(&args),
        Task::Fuzz(args) => fuzz::run(&args),
        Task::TestBindings(args) => bindings::run(&args),
        Task::Emulate => emulate::run(),
        Task::Wine => wine::run(),
        Task::Dist(args) => dist::run(&args),
        Task::Web(args) => web::run(&args),
    };
    match outcome {
        Ok(()) => std::process::ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            std::process::ExitCode::FAILURE
        }
    }
}
