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
    let header = fs::read_to_string(directory.join("slidebase.h"))?;
    let words = header.matches("0x").count();
    ensure!(header.len() < 60_000 && 8 * words < 24_000, "the 3x3 header is too large");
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
