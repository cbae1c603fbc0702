//! The C library, as C, C++, C# and Java programs outside the checkout use it.

use std::{
    env::consts::{DLL_PREFIX, DLL_SUFFIX},
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};

use super::{build_directory, lint};
use crate::tools::{self, root};

pub const HEADER: &str = "crates/slidebase-c/include/slidebase_c.h";
/// What a game maker copies from the checkout, and the tests that go with it.
const SOURCES: [&str; 8] = [
    HEADER,
    "crates/slidebase-c/tests/contract.c",
    "crates/slidebase-c/tests/Contract.cs",
    "examples/c/game_loop.c",
    "examples/csharp/GameLoop.cs",
    "examples/csharp/Slidebase.cs",
    "examples/java/GameLoop.java",
    "examples/java/Slidebase.java",
];

const WARNINGS: [&str; 4] = ["-Wall", "-Wextra", "-pedantic", "-Werror"];
const SANITIZERS: [&str; 3] = ["-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"];
const LINK_SHARED: [&str; 3] = ["-L.", "-lslidebase_c", "-pthread"];
const LINK_STATIC: [&str; 4] = ["libslidebase_c.a", "-pthread", "-ldl", "-lm"];
/// Where Debian's libjna-java puts JNA, and then the compiled example.
const CLASS_PATH: &str = "/usr/share/java/jna.jar:.";

/// The distance of the level that each game loop makes.
const LEVEL_MOVES: &str = "12";
/// A table of every board, an oblong, and searches.
const PUZZLES: [Puzzle; 4] = [
    Puzzle { rows: "3", columns: "3", goal: "snail", seed: "1" },
    Puzzle { rows: "2", columns: "4", goal: "7 0 5 3/1 2 4 6", seed: "18446744073709551615" },
    Puzzle { rows: "4", columns: "4", goal: "blank-first", seed: "2" },
    Puzzle { rows: "5", columns: "5", goal: "standard", seed: "3" },
];

/// The arguments of a game loop.
#[derive(Debug)]
struct Puzzle {
    rows: &'static str,
    columns: &'static str,
    goal: &'static str,
    seed: &'static str,
}

pub fn test() -> Result<()> {
    check_header()?;
    let scratch = tempfile::tempdir()?;
    let project = Project::new(scratch.path())?;
    project.compile()?;

    let version = tools::output(&mut project.command("./contract"))?;
    ensure!(version.trim() == tools::VERSION, "sb_version gave {version:?}");
    tools::run(project.command("mono").arg("Contract.exe"))?;

    project.test_manual()?;
    for puzzle in &PUZZLES {
        project.test_game_loops(puzzle)?;
    }
    project.check_files_touched()
}

/// The file's name on this system.
pub fn shared_library() -> String {
    format!("{DLL_PREFIX}slidebase_c{DLL_SUFFIX}")
}

/// Checks that the committed header is the one that the source gives. If not, it writes that one.
fn check_header() -> Result<()> {
    let generator = root().join("crates/slidebase-c/header");
    let cargo = || tools::cargo_in(&generator, &build_directory());
    lint(|| Ok(cargo()), &[])?;
    let generated = tools::output(cargo().args(["run", "--quiet", "--locked"]))?;
    let header = root().join(HEADER);
    let is_current = fs::read_to_string(&header)? == generated;
    if !is_current {
        fs::write(&header, generated)?;
    }
    ensure!(is_current, "{HEADER} was stale, and is now rewritten: review it and commit it");
    Ok(())
}

/// A directory outside the checkout, with copies of the libraries and of the sources.
struct Project {
    directory: PathBuf,
}

impl Project {
    fn new(directory: &Path) -> Result<Self> {
        // As in `tools::build_command`, the whole workspace's features spare compiling it again.
        let build = ["build", "--quiet", "--workspace", "--lib"];
        tools::run(tools::cargo_in(root(), &tools::target()).args(build))?;

        let built = tools::target().join("debug");
        let mut files = SOURCES.map(|source| root().join(source)).to_vec();
        files.push(built.join(shared_library()));
        files.push(built.join("libslidebase_c.a"));
        for file in files {
            let name = file.file_name().context("a source has no name")?;
            fs::copy(&file, directory.join(name))?;
        }
        Ok(Self { directory: directory.to_owned() })
    }

    /// A program that runs here, and can find no slidebase but the copy here.
    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.directory).env("LD_LIBRARY_PATH", &self.directory);
        command.env("LC_ALL", "C.UTF-8");
        command
    }

    fn compile(&self) -> Result<()> {
        for name in ["contract", "game_loop"] {
            let mut cc = self.command("cc");
            cc.arg("-std=c99").args(WARNINGS).args(SANITIZERS).arg(format!("{name}.c"));
            tools::run(cc.args(LINK_SHARED).args(["-o", name]))?;
        }

        let mut cpp = self.command("c++");
        cpp.arg("-std=c++17").args(WARNINGS).args(["-xc++", "game_loop.c", "-xnone"]);
        tools::run(cpp.args(LINK_STATIC).args(["-o", "game_loop_cpp"]))?;

        for program in ["Contract.cs", "GameLoop.cs"] {
            tools::run(self.command("mcs").args(["-warnaserror", program, "Slidebase.cs"]))?;
        }

        let mut javac = self.command("javac");
        javac.args(["-Xlint:all", "-Werror", "-cp", CLASS_PATH]);
        tools::run(javac.args(["GameLoop.java", "Slidebase.java"]))
    }

    /// Runs the manual's C program, away from the library that it was linked with.
    fn test_manual(&self) -> Result<()> {
        let program = tools::example_in("docs/c.md", "## C and C++", "c")?;
        fs::write(self.directory.join("hints.c"), program)?;

        let elsewhere = tempfile::tempdir()?;
        let library = elsewhere.path().join(shared_library());
        fs::copy(self.directory.join(shared_library()), &library)?;
        let mut cc = self.command("cc");
        tools::run(cc.args(["-std=c99", "hints.c", "-ohints"]).args(WARNINGS).arg(library))?;
        elsewhere.close()?;

        let printed = tools::output(&mut self.command("./hints"))?;
        ensure!(printed.ends_with("the board is solved\n"), "the manual's program got stuck");
        Ok(())
    }

    /// Checks that the game loop in each language gives the command's answers.
    fn test_game_loops(&self, puzzle: &Puzzle) -> Result<()> {
        let expected = puzzle.answers_of_the_command()?;
        let mut csharp = self.command("mono");
        csharp.arg("GameLoop.exe");
        let mut java = self.command("java");
        java.args(["-cp", CLASS_PATH, "GameLoop"]);

        let c = self.command("./game_loop");
        let cpp = self.command("./game_loop_cpp");
        for mut program in [c, cpp, csharp, java] {
            let printed = tools::output(program.args(puzzle.arguments()))?;
            ensure!(printed == expected, "{program:?} printed\n{printed}and not\n{expected}");
        }
        Ok(())
    }

    /// Checks that a program with no table directory names no file, once the loader has started it.
    fn check_files_touched(&self) -> Result<()> {
        for puzzle in &PUZZLES {
            let mut strace = self.command("strace");
            strace.env_remove("LD_LIBRARY_PATH");
            strace.args(["--follow-forks", "--trace=%file", "--output=trace", "./game_loop_cpp"]);
            tools::output(strace.args(puzzle.arguments()))?;

            let trace = fs::read_to_string(self.directory.join("trace"))?;
            let mut paths = trace.lines().filter_map(|call| call.split('"').nth(1));
            ensure!(paths.next() == Some("./game_loop_cpp"), "strace did not see the start");
            for path in paths {
                ensure!(is_the_systems(path), "with memory alone, {puzzle:?} touched {path}");
            }
        }
        Ok(())
    }
}

/// Whether a path in a trace is no file of the program's own choosing.
fn is_the_systems(path: &str) -> bool {
    let is_open_descriptor = path.is_empty();
    let is_the_loaders = path.contains(".so");
    // Linux tells the number of cores through these.
    let is_the_kernels = path.starts_with("/proc/") || path.starts_with("/sys/");
    is_open_descriptor || is_the_loaders || is_the_kernels
}

impl Puzzle {
    fn arguments(&self) -> [&str; 4] {
        [self.rows, self.columns, self.goal, self.seed]
    }

    /// What a game loop must print. A game that thinks before any move has the quick path as its plan.
    fn answers_of_the_command(&self) -> Result<String> {
        let level = self.ask(&["scramble", "--seed", self.seed, "--distance", LEVEL_MOVES])?;
        let shuffle = self.ask(&["scramble", "--seed", self.seed])?;
        let quick = self.ask(&["solve", "--quick", &shuffle])?;
        Ok(tools::lines(&[
            format!("level: {}", level.replace('/', " ")),
            format!("distance: {}", self.ask(&["distance", &level])?),
            format!("shortest: {}", self.ask(&["solve", &level])?),
            format!("shuffle: {}", shuffle.replace('/', " ")),
            format!("quick: {quick}"),
            format!("hints: {quick}"),
            "left: 0".to_owned(),
        ]))
    }

    fn ask(&self, question: &[&str]) -> Result<String> {
        let size = format!("{}x{}", self.rows, self.columns);
        let mut command = tools::command();
        command.args(question).args(["--quiet", "--size", &size, "--goal", self.goal]);
        Ok(tools::output(&mut command)?.trim_end().to_owned())
    }
}
