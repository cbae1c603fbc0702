//! The exported header, as C and as C++.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, ensure};
use slidebase::Size;

use super::expect_every_path;
use crate::tools::{self, root};

const STRICT: [&str; 5] = ["-Wall", "-Wextra", "-pedantic", "-Werror", "-I."];
const SANITIZED: [&str; 3] = ["-O2", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"];
/// Leaves room for a solution beside the 3x3 header, under a judge's limit on source.
const MAX_HEADER_BYTES: u64 = 40_000;

#[derive(Clone, Copy)]
enum Language {
    C,
    Cpp,
}

pub fn test() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let directory = scratch.path();
    // The test program includes this header too, to show that two can share a program.
    export(directory, "other", &["--size=2x3"])?;
    let cases = [
        (Language::C, "3x3", "standard"),
        (Language::Cpp, "3x3", "snail"),
        (Language::C, "3x3", "537048126"),
        (Language::Cpp, "2x2", "blank-first"),
        (Language::C, "2x4", "70531246"),
        (Language::C, "4x2", "snail"),
        (Language::Cpp, "3x2", "102345"),
    ];
    for (language, size, goal) in cases {
        export(directory, "tested", &["--size", size, "--goal", goal])?;
        test_every_board(directory, language, size.parse()?, goal)?;
    }
    test_example(directory)?;
    test_packed(directory)
}

/// Checks every path of the header `tested.h`.
fn test_every_board(directory: &Path, language: Language, size: Size, goal: &str) -> Result<()> {
    let cells = format!("-DCELLS={}", size.cells());
    let flags = [&SANITIZED[..], &[&cells]].concat();
    let printed = compile_and_run(directory, language, &flags, &test_source("every_board.c"))?;
    expect_every_path(&printed, size, goal)
}

fn test_example(directory: &Path) -> Result<()> {
    export(directory, "slidebase", &["--size=3x3", "--goal=snail"])?;
    let example = root().join("examples/c/solve.c");
    let printed = compile_and_run(directory, Language::C, &["-Os"], &example)?;
    ensure!(printed == "4 moves: uldr\n", "the C example printed {printed:?}");
    let header_bytes = fs::metadata(directory.join("slidebase.h"))?.len();
    ensure!(header_bytes < MAX_HEADER_BYTES, "the 3x3 header is too large");
    Ok(())
}

/// The header for microcontrollers gives the same paths, and runs on a chip with 32 KB of flash.
fn test_packed(directory: &Path) -> Result<()> {
    export(directory, "tested", &["--size=3x3", "--packed"])?;
    test_every_board(directory, Language::C, "3x3".parse()?, "standard")?;

    // The linker refuses what does not fit the chip's flash or its memory.
    let mut compiler = Command::new("avr-gcc");
    compiler.args(["-mmcu=atmega328p", "-std=c99", "-Os", "-o", "avr.elf"]).args(STRICT);
    tools::run(compiler.arg(test_source("avr.c")).current_dir(directory))?;

    let mut simulator = Command::new("simavr");
    simulator.args(["-m", "atmega328p", "-f", "16000000", "avr.elf"]).current_dir(directory);
    let output = simulator.output()?;
    let both_streams = [output.stdout, output.stderr].concat();
    let printed = String::from_utf8_lossy(&both_streams);
    ensure!(printed.contains("dlurullddrurdllurdr"), "the AVR printed {printed:?}");
    Ok(())
}

fn test_source(name: &str) -> PathBuf {
    root().join("crates/slidebase/tests/c").join(name)
}

/// Writes the header `NAME.h`, whose functions start with its name.
fn export(directory: &Path, name: &str, flags: &[&str]) -> Result<()> {
    let mut command = tools::command();
    command.args(["table", "export", "--format=c", "--name", name]).args(flags);
    tools::run(command.arg("-o").arg(directory.join(format!("{name}.h"))))
}

/// Returns what the program prints.
fn compile_and_run(
    directory: &Path,
    language: Language,
    flags: &[&str],
    source: &Path,
) -> Result<String> {
    let (compiler, dialect) = match language {
        Language::C => ("cc", ["-xc", "-std=c99"]),
        Language::Cpp => ("c++", ["-xc++", "-std=c++17"]),
    };
    let program = directory.join("program");
    let mut compiler = Command::new(compiler);
    compiler.args(dialect).args(STRICT).args(flags).arg(source).arg("-o").arg(&program);
    tools::run(compiler.current_dir(directory))?;
    tools::output(&mut Command::new(program))
}
