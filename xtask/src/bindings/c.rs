//! The exported header, as C and as C++.

use std::{fs, path::Path, process::Command};

use anyhow::{Result, ensure};
use slidebase::Size;

use super::expect_every_path;
use crate::tools::{self, root};

const STRICT: [&str; 5] = ["-Wall", "-Wextra", "-pedantic", "-Werror", "-I."];
const SANITIZED: [&str; 3] = ["-O2", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"];
const C: [&str; 3] = ["cc", "-xc", "-std=c99"];
const CPP: [&str; 3] = ["c++", "-xc++", "-std=c++17"];

pub fn test() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let (directory, source) =
        (scratch.path(), root().join("crates/slidebase/tests/c/every_board.c"));
    export(directory, "other", "2x3", "standard")?;
    let cases = [
        (C, "3x3", "standard"),
        (CPP, "3x3", "snail"),
        (C, "3x3", "537048126"),
        (CPP, "2x2", "blank-first"),
        (C, "2x4", "70531246"),
        (C, "4x2", "snail"),
        (CPP, "3x2", "102345"),
    ];
    for (language, size, goal) in cases {
        export(directory, "tested", size, goal)?;
        let size: Size = size.parse()?;
        let cells = format!("-DCELLS={}", size.cells());
        let printed = run(directory, language, &[&SANITIZED[..], &[&cells]].concat(), &source)?;
        expect_every_path(&printed, size, goal)?;
    }

    export(directory, "slidebase", "3x3", "snail")?;
    let printed = run(directory, C, &["-Os"], &root().join("examples/c/solve.c"))?;
    ensure!(printed == "4 moves: uldr\n", "the C example printed {printed:?}");
    ensure!(
        fs::metadata(directory.join("slidebase.h"))?.len() < 40_000,
        "the 3x3 header is too large"
    );
    packed(directory, &source)
}

/// The header for microcontrollers gives the same paths, and runs on a chip with 32 KB of flash.
fn packed(directory: &Path, source: &Path) -> Result<()> {
    let export = ["table", "export", "--format=c", "--packed", "--name=tested", "--size=3x3", "-o"];
    tools::run(tools::command().args(export).arg(directory.join("tested.h")))?;
    let printed = run(directory, C, &[&SANITIZED[..], &["-DCELLS=9"]].concat(), source)?;
    expect_every_path(&printed, "3x3".parse()?, "standard")?;

    // The linker refuses what does not fit the chip's flash or its memory.
    let mut compile = Command::new("avr-gcc");
    compile.args(["-mmcu=atmega328p", "-std=c99", "-Os", "-o", "avr.elf"]).args(STRICT);
    tools::run(compile.arg(source.with_file_name("avr.c")).current_dir(directory))?;
    let ran = Command::new("simavr")
        .args(["-m", "atmega328p", "-f", "16000000", "avr.elf"])
        .current_dir(directory)
        .output()?;
    let printed = String::from_utf8_lossy(&[ran.stdout, ran.stderr].concat()).into_owned();
    ensure!(printed.contains("dlurullddrurdllurdr"), "the AVR printed {printed:?}");
    Ok(())
}

fn export(directory: &Path, name: &str, size: &str, goal: &str) -> Result<()> {
    let export = ["table", "export", "--format=c", "--name", name, "--size", size, "--goal", goal];
    tools::run(tools::command().args(export).arg("-o").arg(directory.join(format!("{name}.h"))))
}

/// Compiles a program, and returns what it prints.
fn run(directory: &Path, language: [&str; 3], flags: &[&str], source: &Path) -> Result<String> {
    let ([compiler, dialect @ ..], program) = (language, directory.join("program"));
    let mut compile = Command::new(compiler);
    compile.args(dialect).args(STRICT).args(flags).arg(source).arg("-o").arg(&program);
    tools::run(compile.current_dir(directory))?;
    tools::output(&mut Command::new(program))
}
